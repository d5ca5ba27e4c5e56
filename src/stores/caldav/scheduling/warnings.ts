/** What a reply says when a write to a meeting did not reach everyone in it. */
import { quote } from '../../../core/errors.ts';
import { hasOtherPeople, unreached } from '../../../ical/events/people.ts';
import type { Series } from '../../../ical/events/series.ts';
import { titleOf } from '../../../ical/items/fields.ts';
import { addedSlots, changedSlots, type MeetingWrite, newsSlots, partsBySlot } from './meeting-write.ts';
import type { ServerRules } from './rules.ts';

const NAMED = 20;

function notReached(write: MeetingWrite, saved: Series): string | undefined {
  // An untouched part may still carry the result of an earlier message.
  const slots = changedSlots(write);
  const parts = [...partsBySlot(saved)].filter(([slot]) => slots.length === 0 || slots.includes(slot));
  const people = unreached(
    parts.map(([, { component }]) => component),
    write.addresses,
  );
  if (people.size === 0) return undefined;
  const named = [...people].slice(0, NAMED).map(([address, why]) => `${quote(address)} (${why})`);
  if (people.size > NAMED) named.push(`${people.size - NAMED} more`);
  return `The server did not reach ${named.join(', ')}, so for them only this copy changed. Check the address, or tell them yourself.`;
}

function problems(write: MeetingWrite, saved: Series, rules: ServerRules | undefined): (string | undefined)[] {
  if (!write.scheduler) return ['Only this copy changed, as this server sends no messages. Tell the others yourself.'];
  if (!write.role)
    return ['Only this copy changed, as the server sends messages only for its organiser and its guests.'];
  return [notReached(write, saved), rules?.shortfall(write)];
}

/** `saved` is the meeting as it was read back, or for a delete as it was last. */
export function deliveryWarnings(write: MeetingWrite, saved: Series, rules?: ServerRules): string[] {
  const isNews = newsSlots(write).length > 0 || (rules && addedSlots(write).length > 0);
  if (!isNews || !hasOtherPeople(saved.item, write.addresses)) return [];
  return problems(write, saved, rules).flatMap((text) => (text ? `${quote(titleOf(saved.item))}: ${text}` : []));
}
