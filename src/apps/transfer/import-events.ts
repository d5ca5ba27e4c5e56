import { AppError } from '../../core/errors.ts';
import type { Plan } from '../../core/gate/plan.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { CalendarEvent } from '../../model/types.ts';
import { openEvents } from '../shared/scope.ts';
import { readEvent } from './import/event-content.ts';
import { createThroughModel } from './import/event-creates.ts';
import { changeOccurrences } from './import/event-occurrences.ts';
import { deleteEvent, updateEvent } from './import/event-updates.ts';
import { planImport } from './import/plan.ts';
import { ImportReport } from './import/report.ts';

export async function planEventImport(
  [input]: { ics: string; targetCalendar?: string }[],
  context: Context,
): Promise<Plan> {
  if (!input) throw new AppError('invalid_input', 'There is nothing to import.');
  const scope = await openEvents(context);
  if (!input.targetCalendar) await scope.learnDefault();
  const destination = { scope, target: scope.target(input.targetCalendar), report: new ImportReport() };
  return planImport<CalendarEvent>(input.ics, {
    ...destination,
    type: 'VEVENT',
    isTargetNamed: input.targetCalendar !== undefined,
    read: readEvent,
    find: (ids) => scope.store.get(ids.map((id) => ({ id }))),
    createThroughModel: (incoming) => createThroughModel(destination, incoming),
    update: (incoming, earlier) => updateEvent(destination, incoming, earlier),
    changeOccurrences: (incoming, earlier) => changeOccurrences(destination, incoming, earlier),
    delete: (event) => deleteEvent(scope, event),
  });
}
