import { AppError, quote, toAppError } from '../../../core/errors.ts';
import { type Applied, type Plan, planEach, type Step } from '../../../core/gate/plan.ts';
import { shortId } from '../../../core/short-id.ts';
import type { Context } from '../../../core/tools/definition.ts';
import type { CalendarEvent, EventFields } from '../../../model/types.ts';
import type { Extras } from '../../../stores/store.ts';
import { type EventScope, openEvents } from '../../collections/scope.ts';
import { warnIfLongPast } from '../../items/edits.ts';
import { checkSaved, evenIfPartial } from '../../items/read-back.ts';
import type { CreateInput } from '../inputs.ts';
import { attendeesWith, inviterOf, newGuests } from '../people/invite.ts';
import { writtenRecord } from '../record.ts';
import { warnOfClashes } from './clashes.ts';
import { editedEvent } from './edit.ts';
import { getEvent } from './target.ts';
import { timesAfter, usualAvailability } from './times.ts';

const INVITATION_UNDO_LOSS =
  'An invitation cannot be taken back. Undo deletes the event, and the guests may be told of that.';

async function draftOf(scope: EventScope, input: CreateInput): Promise<EventFields> {
  const times = await timesAfter(undefined, input, scope.context);
  if (!input.recurrence && !input.recurrenceRules) warnIfLongPast('startDate', times.start, scope.context);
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

export async function createStep(
  scope: EventScope,
  draft: EventFields,
  guests: string[],
  extras?: Extras,
): Promise<Step> {
  const invite = guests.length > 0 ? inviterOf(scope) : undefined;
  const asked = writtenRecord(scope, draft);
  const losses = await scope.checkWrite(undefined, draft);
  return {
    verb: 'create',
    label: `${scope.label(draft)} at ${asked.startDate}${invite ? `, and invite ${guests.join(', ')}` : ''}`,
    after: invite ? { ...asked, attendees: attendeesWith(guests) } : asked,
    basis: draft,
    consent: invite && ['invites'],
    irreversible: invite ? [...losses, INVITATION_UNDO_LOSS] : losses,
    touches: [],
    async apply(): Promise<Applied> {
      let [event, stopped] = await evenIfPartial(scope.store.create(draft, extras), (item: CalendarEvent) => item);
      let failure = checkSaved(asked, writtenRecord(scope, event), Object.keys(asked), stopped);
      if (invite && !failure) {
        try {
          await invite(event, guests);
          event = await getEvent(scope, event.id);
        } catch (error) {
          const { code, message } = toAppError(error);
          failure = new AppError(
            code,
            `The event was created, with id ${quote(shortId(event.id))}, so do not create it again. Inviting failed: ${message}`,
          );
        }
      }
      const created = [{ recorder: scope.itemRecorder, ref: { id: event.id } }];
      return { records: [writtenRecord(scope, event)], created, failure };
    },
  };
}

export async function planCreate(inputs: CreateInput[], context: Context): Promise<Plan> {
  const scope = await openEvents(context);
  const drafts = await planEach(inputs, async (input) => ({
    fields: await draftOf(scope, input),
    guests: newGuests(input.attendees ?? []),
  }));
  await warnOfClashes(scope, drafts);
  const steps = await planEach(drafts, ({ fields, guests }) => createStep(scope, fields, guests));
  return { store: scope.store.name, steps };
}
