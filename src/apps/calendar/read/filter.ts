/** Which events a read asks for, apart from their dates and its search. */
import type { EventRow } from '../../../model/types.ts';
import type { EventQuery } from '../../../stores/store.ts';
import { inAccount } from '../../collections/read.ts';
import type { EventScope } from '../../collections/scope.ts';
import { type ChangedSince, changedSinceFilter } from '../../items/changed-since.ts';
import type { ReadInput } from '../inputs.ts';
import { isUserUnknown, myStatusOf } from '../people/people.ts';

interface Filter {
  /** What to ask the store for, so that its rows have the fields that `matches` needs. */
  query: Pick<EventQuery, 'collectionId' | 'withText'>;
  matches(row: EventRow): boolean;
  /** What the filter adds to the result's `window`. */
  shown?: ChangedSince['shown'];
}

/** The calendars that a read names, or else all that may be seen. */
function chosenCalendars(scope: EventScope, { filterCalendar, calendars, filterAccount }: ReadInput): Set<string> {
  const named = [filterCalendar ?? [], calendars ?? []].flat().map((name) => scope.named(name).id);
  const ids = inAccount(scope, filterAccount).map(({ id }) => id);
  return new Set(ids.filter((id) => named.length === 0 || named.includes(id)));
}

export async function eventFilter(scope: EventScope, input: ReadInput): Promise<Filter> {
  const { search, availability, myStatus, changedSince } = input;
  if (availability) scope.requireFeature('availability', 'availability');
  const calendars = chosenCalendars(scope, input);
  const changed = changedSince ? await changedSinceFilter(changedSince, scope.context) : undefined;
  const hasStatus = (row: EventRow): boolean => {
    if (isUserUnknown(row))
      scope.context.warn('Some events were left out because the store does not say which attendee is the user.');
    return myStatusOf(row) === myStatus;
  };
  return {
    query: {
      collectionId: calendars.size === 1 ? [...calendars][0] : undefined,
      withText: Boolean(search ?? myStatus),
    },
    matches: (row) =>
      calendars.has(row.collectionId) &&
      (!availability || (row.availability ?? 'not-supported') === availability) &&
      (!myStatus || hasStatus(row)) &&
      (!changed || changed.matches(row)),
    shown: changed?.shown,
  };
}
