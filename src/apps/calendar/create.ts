import { type Applied, type Plan, planEach, type Step } from '../../core/gate/plan.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { CalendarEvent, EventFields } from '../../model/types.ts';
import { checkSaved, evenIfPartial } from '../shared/edits.ts';
import { type EventScope, openEvents } from '../shared/scope.ts';
import { warnOfClashes } from './busy.ts';
import { editedEvent } from './edit.ts';
import type { CreateInput } from './inputs.ts';
import { writtenRecord } from './record.ts';
import { timesAfter, usualAvailability } from './times.ts';

async function draftOf(scope: EventScope, input: CreateInput): Promise<EventFields> {
  const times = await timesAfter(undefined, input, scope.context);
  const calendar = scope.target(input.targetCalendar);
  const usual = usualAvailability(times);
  const availability = calendar.availabilities?.includes(usual) === false ? undefined : usual;
  return editedEvent<EventFields>(
    scope,
    { collectionId: calendar.id, title: '', availability, ...times },
    times,
    input,
  );
}

async function createStep(scope: EventScope, draft: EventFields): Promise<Step> {
  const after = writtenRecord(scope, draft);
  return {
    verb: 'create',
    label: `${scope.label(draft)} at ${after.startDate}`,
    after,
    basis: draft,
    irreversible: await scope.checkWrite(undefined, draft),
    touches: [],
    async apply(): Promise<Applied> {
      const [event, stopped] = await evenIfPartial(scope.store.create(draft), (item: CalendarEvent) => item);
      const record = writtenRecord(scope, event);
      const created = [{ recorder: scope.itemRecorder, ref: { id: event.id } }];
      return { records: [record], created, failure: checkSaved(after, record, Object.keys(after), stopped) };
    },
  };
}

export async function planCreate(inputs: CreateInput[], context: Context): Promise<Plan> {
  const scope = await openEvents(context);
  const drafts = await planEach(inputs, (input) => draftOf(scope, input));
  await warnOfClashes(
    scope,
    drafts.map((fields) => ({ fields })),
  );
  return { store: scope.store.name, steps: await planEach(drafts, (draft) => createStep(scope, draft)) };
}
