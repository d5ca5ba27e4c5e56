import { invalidInput } from '../../core/errors.ts';
import { onlyInput, type Plan } from '../../core/gate/plan.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { CalendarEvent } from '../../model/types.ts';
import { importTracker } from '../../stores/open.ts';
import { openEvents } from '../collections/scope.ts';
import { readIncomingEvent } from './import/event-content.ts';
import { createThroughModel } from './import/event-creates.ts';
import { changeOccurrences } from './import/event-occurrences.ts';
import { deleteEvent, updateEvent } from './import/event-updates.ts';
import { planImport } from './import/plan.ts';
import { ImportReport } from './import/report.ts';
import type { EventImportInput } from './inputs.ts';

/** The calendar text that the call gives, or that of the invitation in the mail that it names, with its sender. */
async function calendarText(
  { ics, messageId }: EventImportInput,
  context: Context,
): Promise<{ text: string; sender?: string }> {
  if (ics && messageId) throw invalidInput('messageId', 'cannot be given with ics. Give one of them.');
  if (messageId) return (await import('../mail/index.ts')).invitationIn(context, messageId);
  if (!ics) throw invalidInput('ics', 'is required.');
  return { text: ics };
}

export async function planEventImport(inputs: EventImportInput[], context: Context): Promise<Plan> {
  const input = onlyInput(inputs);
  const { text, sender } = await calendarText(input, context);
  const scope = await openEvents(context);
  if (!input.targetCalendar) await scope.learnDefault();
  const imports = await importTracker(context.settings, 'calendar');
  const destination = { scope, imports, target: scope.target(input.targetCalendar), report: new ImportReport() };
  return planImport<CalendarEvent>(text, {
    ...destination,
    type: 'VEVENT',
    isTargetNamed: input.targetCalendar !== undefined,
    sender,
    read: readIncomingEvent,
    find: (ids) => scope.store.get(ids.map((id) => ({ id }))),
    createThroughModel: (incoming) => createThroughModel(destination, incoming),
    update: (incoming, earlier) => updateEvent(destination, incoming, earlier),
    changeOccurrences: (incoming, earlier) => changeOccurrences(destination, incoming, earlier),
    delete: (event) => deleteEvent(scope, event),
  });
}
