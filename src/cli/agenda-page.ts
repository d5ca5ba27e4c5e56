/** An agenda as a web page that stands alone. */
import { type Agenda, callForWhole, restoreCutText } from '../apps/planner/day-layout.ts';
import { standalonePage } from '../apps/planner/week-page.ts';
import type { Settings } from '../core/settings/settings.ts';
import { perform } from './perform.ts';
import { toolNamed } from './tools.ts';

/** A file cannot ask for the rest of a long title later, so that is read now. */
export async function agendaPage(settings: Settings, agenda: Agenda): Promise<string> {
  for (const entry of agenda.records) {
    const call = callForWhole(entry);
    if (call) restoreCutText(entry, (await perform(settings, toolNamed(call[0]), call[1])).envelope.records[0]);
  }
  return standalonePage(agenda);
}
