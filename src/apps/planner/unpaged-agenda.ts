/** An agenda in one piece, for the front ends that cannot ask for a next page. Each page passes the gate. */
import { runCall } from '../../core/gate/gate.ts';
import type { Envelope, Reply } from '../../core/results/envelope.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { dayOf, type Instant } from '../../core/time/moment.ts';
import { weekOf } from '../../core/time/week.ts';
import { plannerTool } from './tools.ts';

const LARGEST_PAGE = 1_000;

/** The week in the user's locale, as `dueWithin: "this-week"` has it. */
export function weekAround(at: Instant): { startDate: string; endDate: string } {
  const { from, to } = weekOf(at);
  return { startDate: dayOf(from), endDate: dayOf(to - 1) };
}

/** If there are more than `most` records, `nextCursor` continues from there. */
export async function unpagedAgenda(
  settings: Settings,
  args: Record<string, unknown>,
  most = Number.POSITIVE_INFINITY,
): Promise<Envelope> {
  let whole: Envelope | undefined;
  do {
    const limit = Math.min(LARGEST_PAGE, most - (whole?.records.length ?? 0));
    const reply: Reply = await runCall(settings, plannerTool, {
      ...args,
      action: 'agenda',
      limit,
      cursor: whole?.nextCursor,
    });

    whole = { ...reply.envelope, records: [...(whole?.records ?? []), ...reply.envelope.records] };
  } while (whole.nextCursor && whole.records.length < most);
  return whole;
}
