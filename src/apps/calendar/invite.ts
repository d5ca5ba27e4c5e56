import { AppError, invalidInput } from '../../core/errors.ts';
import type { Applied, Step } from '../../core/gate/plan.ts';
import type { EventScope } from '../shared/scope.ts';
import type { UpdateInput } from './inputs.ts';
import { writtenRecord } from './record.ts';
import { ADDRESSING, eventLabel, getEvent, type Selection } from './target.ts';

const SENT = 'An invitation cannot be taken back, so undo does not cover it.';

export function inviteStep(scope: EventScope, selection: Selection, { attendees = [], ...rest }: UpdateInput): Step {
  const { store } = scope;
  const { reach, series } = selection;
  const [other] = Object.entries(rest).find(([name, value]) => value && !ADDRESSING.includes(name)) ?? [];
  if (other)
    throw invalidInput(
      'attendees',
      `must be alone in its call, but ${other} is also given. Make that change first, then invite.`,
    );
  if (reach === 'occurrence' || reach === 'future') {
    throw invalidInput('attendees', 'people can be invited only to a whole series. Use span "all-events".');
  }
  const invite = store.invite?.bind(store);
  if (!invite)
    throw new AppError(
      'unsupported',
      `The ${store.name} store cannot send invitations. Invite people from your calendar app.`,
    );

  const known = new Set(series.attendees?.map(({ url }) => url.toLowerCase().replace(/^mailto:/, '')));
  const fresh = [...new Map(attendees.map((address) => [address.toLowerCase(), address]))].flatMap(([key, address]) =>
    known.has(key) ? [] : address,
  );
  const before = writtenRecord(scope, series);
  const added = fresh.map((address) => ({ url: `mailto:${address}` }));
  return {
    verb: 'invite',
    label: `${fresh.join(', ') || 'nobody new'} to ${eventLabel(scope, selection)}`,
    before,
    after: { ...before, attendees: [...(series.attendees ?? []), ...added] },
    basis: series,
    ...(fresh.length > 0 && { consent: ['invites'], irreversible: [SENT], isFinal: true }),
    touches: [{ recorder: scope.itemRecorder, ref: { id: series.id } }],
    async apply(): Promise<Applied> {
      const invited = fresh.length > 0 ? await invite(series, fresh) : [];
      const skipped = attendees.filter(
        (address) => !invited.some((each) => each.toLowerCase() === address.toLowerCase()),
      );
      if (skipped.length > 0) scope.context.warn(`Already invited, so skipped: ${skipped.join(', ')}.`);
      const event = writtenRecord(scope, await getEvent(scope, series.id));
      return {
        summary: 'Invited calendar attendees.',
        records: [{ id: series.id, event, updated: Number(invited.length > 0), invited }],
        changed: invited.length > 0 ? ['attendees'] : [],
      };
    },
  };
}
