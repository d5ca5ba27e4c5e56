/** Reading a whole agenda through the host, page by page. */
import { addDays } from '../../../core/time/moment.ts';
import { type Agenda, dayIn } from '../day-layout.ts';
import { type Host, resultContent, type ToolResult } from './host.ts';

export type CallArguments = Record<string, unknown>;

export const MAX_DAYS = 42;
const LARGEST_PAGE = 1_000;

function readPage(host: Host, args: CallArguments, cursor?: string): Promise<Agenda> {
  return host.callTool('planner', { ...args, cursor, limit: LARGEST_PAGE });
}

/** Follows the cursor as far as can be drawn. If the host will not, `nextCursor` stays and the view says so. */
async function withLaterPages(host: Host, first: Agenda, args: CallArguments): Promise<Agenda> {
  const lastDrawn = addDays(dayIn(first.window.startDate), MAX_DAYS - 1);
  let agenda = first;
  while (host.canCallTools && agenda.nextCursor) {
    const { startDate, dueDate, isOverdue } = agenda.records.at(-1) ?? {};
    if (!isOverdue && dayIn(startDate ?? dueDate ?? '') > lastDrawn) break;
    const page = await readPage(host, args, agenda.nextCursor).catch(() => undefined);
    if (!page) break;
    agenda = { ...agenda, records: [...agenda.records, ...page.records], nextCursor: page.nextCursor };
  }
  return agenda;
}

export async function loadAgenda(host: Host, args: CallArguments): Promise<Agenda> {
  return withLaterPages(host, await readPage(host, args), args);
}

/** The assistant may have asked for one page alone, and the view is of the whole. */
export async function agendaAround(host: Host, result: ToolResult, args: CallArguments): Promise<Agenda> {
  const given = resultContent<Agenda>(result);
  if (!args.cursor) return withLaterPages(host, given, args);
  const whole = host.canCallTools && (await loadAgenda(host, args).catch(() => undefined));
  return whole || { ...given, warnings: ['This is a later page of the result: earlier entries could not be loaded.'] };
}
