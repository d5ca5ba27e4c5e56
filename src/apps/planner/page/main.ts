/** The page draws the agenda that was written into it or, inside an MCP host, the one that the host hands it. */
import { addDays } from '../../../core/time/moment.ts';
import { type Agenda, dayIn } from '../days.ts';
import { setLocale } from './format.ts';
import { Host, type ToolResult } from './host.ts';
import { MOST_DAYS, type Navigate, notice, viewOf } from './view.ts';

type Arguments = Record<string, unknown>;

const DRAWN_ACTIONS = ['agenda', 'free_slots', 'conflicts'];
const LARGEST_PAGE = 1_000;

const main = document.querySelector('main') ?? document.body;
let asked: Arguments = {};
/** Only the latest of several loads is drawn. */
let turn = 0;

function agendaIn({ isError, content, structuredContent }: ToolResult): Agenda {
  if (!isError && structuredContent) return structuredContent as Agenda;
  throw new Error(content?.[0]?.type === 'text' ? content[0].text : 'The planner gave no result.');
}

async function read(args: Arguments): Promise<Agenda> {
  return agendaIn(await host.callTool('planner', { ...args, limit: LARGEST_PAGE }));
}

/** Follows the cursor as far as can be drawn. If the host will not, `nextCursor` stays and the view says so. */
async function completed(first: Agenda, args: Arguments): Promise<Agenda> {
  const lastDrawn = addDays(dayIn(first.window.startDate), MOST_DAYS - 1);
  let agenda = first;
  while (host.canCallTools && agenda.nextCursor) {
    const { startDate, dueDate, isOverdue } = agenda.records.at(-1) ?? {};
    if (!isOverdue && dayIn(startDate ?? dueDate ?? '') > lastDrawn) break;
    const page = await read({ ...args, cursor: agenda.nextCursor }).catch(() => undefined);
    if (!page) break;
    agenda = { ...agenda, records: [...agenda.records, ...page.records], nextCursor: page.nextCursor };
  }
  return agenda;
}

const navigate: Navigate = (startDate, days) => {
  const args = { ...asked, startDate, endDate: addDays(startDate, days - 1), cursor: undefined };
  void show(() => read(args), args);
};

async function show(firstPage: () => Agenda | Promise<Agenda>, args: Arguments): Promise<void> {
  const mine = ++turn;
  main.ariaBusy = 'true';
  try {
    const agenda = await completed(await firstPage(), args);
    if (mine === turn) main.replaceChildren(...viewOf(agenda, host.canCallTools ? navigate : undefined));
  } catch (error) {
    if (mine === turn) main.replaceChildren(notice(error instanceof Error ? error.message : String(error)));
  }
  if (mine === turn) main.ariaBusy = 'false';
}

/** The assistant may have asked for a later page alone, and the view is of the whole. */
async function fromTheStart(result: ToolResult): Promise<Agenda> {
  const given = agendaIn(result);
  if (!asked.cursor) return given;
  const whole = host.canCallTools && (await read({ ...asked, cursor: undefined }).catch(() => undefined));
  return whole || { ...given, warnings: ['This is a later page of the result: earlier entries could not be loaded.'] };
}

const host = new Host({
  onContext({ theme, locale }) {
    if (theme) document.documentElement.dataset.theme = theme;
    if (locale) setLocale(locale);
  },
  onInput(args) {
    asked = args;
  },
  onResult(result) {
    if (asked.action && !DRAWN_ACTIONS.includes(String(asked.action))) main.replaceChildren();
    else void show(() => fromTheStart(result), asked);
  },
  onCancel: () => main.replaceChildren(),
});

const written = document.getElementById('agenda')?.textContent;
if (written) main.replaceChildren(...viewOf(JSON.parse(written)));
else host.connect().catch((error: Error) => main.replaceChildren(notice(error.message)));
