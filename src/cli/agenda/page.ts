/** An agenda as a web page that stands alone. */
import { withAllOverdue } from '../../apps/planner/all-overdue.ts';
import { type Agenda, callForWhole, restoreCutText } from '../../apps/planner/day-layout.ts';
import { standalonePage } from '../../apps/planner/week-page.ts';
import type { Envelope } from '../../core/results/envelope.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { Arguments } from '../../core/tools/arguments.ts';
import { perform } from '../perform.ts';
import { toolNamed } from '../tools.ts';

/** A file cannot ask later for the other overdue reminders, or for the rest of a long title, so those are read now. */
export async function agendaPage(settings: Settings, given: Agenda): Promise<string> {
  const read = async (tool: string, args: Arguments): Promise<Envelope> =>
    (await perform(settings, toolNamed(tool), args)).envelope;
  const agenda = await withAllOverdue(given, read);
  for (const entry of agenda.records) {
    const call = callForWhole(entry);
    if (call) restoreCutText(entry, (await read(...call)).records[0]);
  }
  return standalonePage(agenda);
}
