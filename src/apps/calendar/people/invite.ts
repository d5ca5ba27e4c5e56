/** Inviting people to an event. */
import { AppError, toAppError } from '../../../core/errors.ts';
import type { Applied, Step } from '../../../core/gate/plan.ts';
import type { CalendarEvent } from '../../../model/types.ts';
import type { EventStore } from '../../../stores/store.ts';
import type { EventScope } from '../../collections/scope.ts';
import { writtenRecord } from '../record.ts';
import { eventLabel, getEvent, type Selection } from '../write/target.ts';
import { emailOf } from './people.ts';

const INVITATION_IS_FINAL = 'An invitation cannot be taken back, so undo does not cover it.';

/** Throws if the store cannot send invitations. */
export function inviterOf({ store }: EventScope): NonNullable<EventStore['invite']> {
  const invite = store.invite?.bind(store);
  if (invite) return invite;
  throw new AppError(
    'unsupported',
    `The ${store.name} store cannot send invitations. Invite people from your calendar app.`,
  );
}

/** The addresses that are not invited yet, or whose invitation was not delivered, each once. */
export function newGuests(addresses: string[], invited: CalendarEvent['attendees'] = []): string[] {
  const known = new Set(
    invited.filter(({ isUnreached }) => !isUnreached).map((person) => emailOf(person)?.toLowerCase()),
  );
  const distinct = new Map(addresses.map((address) => [address.toLowerCase(), address]));
  return [...distinct].flatMap(([key, address]) => (known.has(key) ? [] : address));
}

export function attendeesWith(guests: string[], invited: CalendarEvent['attendees'] = []): { url?: string }[] {
  const unlisted = newGuests(
    guests,
    invited.map((person) => ({ ...person, isUnreached: false })),
  );
  return [...invited, ...unlisted.map((address) => ({ url: `mailto:${address}` }))];
}

/** Adds invitations to an edit. The edit is saved first, so that the invitation carries it. */
export function thenInviting(scope: EventScope, edit: Step, series: CalendarEvent, attendees: string[]): Step {
  const invite = inviterOf(scope);
  const fresh = newGuests(attendees, series.attendees);
  if (fresh.length === 0) return edit;
  return {
    ...edit,
    label: `${edit.label}, and invite ${fresh.join(', ')}`,
    after: { ...edit.after, attendees: attendeesWith(fresh, series.attendees) },
    consent: [...(edit.consent ?? []), 'invites'],
    irreversible: [...(edit.irreversible ?? []), INVITATION_IS_FINAL],
    isFinal: true,
    changesNothing: false,
    async apply(): Promise<Applied> {
      const applied = await edit.apply();
      if (applied.failure) return applied;
      const id = applied.movedTo?.id ?? series.id;
      try {
        await invite(await getEvent(scope, id), fresh);
        const records = [writtenRecord(scope, await getEvent(scope, id))];
        return { ...applied, records, changed: [...(applied.changed ?? []), 'attendees'] };
      } catch (error) {
        const { code, message } = toAppError(error);
        const failure = new AppError(
          code,
          `The event was changed, so repeat only attendees. Inviting failed: ${message}`,
        );
        return { ...applied, failure };
      }
    },
  };
}

export function inviteStep(scope: EventScope, selection: Selection, attendees: string[]): Step {
  const { series } = selection;
  const invite = inviterOf(scope);
  const fresh = newGuests(attendees, series.attendees);
  const before = writtenRecord(scope, series);
  return {
    verb: 'invite',
    changesNothing: fresh.length === 0,
    label: `${fresh.join(', ') || 'nobody new'} to ${eventLabel(scope, selection)}`,
    before,
    after: { ...before, attendees: attendeesWith(fresh, series.attendees) },
    basis: series,
    ...(fresh.length > 0 && { consent: ['invites'], irreversible: [INVITATION_IS_FINAL], isFinal: true }),
    touches: [{ recorder: scope.itemRecorder, ref: { id: series.id } }],
    async apply(): Promise<Applied> {
      const invited = fresh.length > 0 ? await invite(series, fresh) : [];
      const skipped = attendees.filter(
        (address) => !fresh.some((each) => each.toLowerCase() === address.toLowerCase()),
      );
      if (skipped.length > 0) scope.context.warn(`Already invited, so skipped: ${skipped.join(', ')}.`);
      const event = writtenRecord(scope, await getEvent(scope, series.id));
      return {
        summary: invited.length > 0 ? 'Invited calendar attendees.' : 'Nobody was invited.',
        records: [{ id: series.id, event, updated: Number(fresh.length > 0), invited }],
        changed: fresh.length > 0 ? ['attendees'] : [],
      };
    },
  };
}
