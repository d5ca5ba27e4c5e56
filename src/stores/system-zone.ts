/** A store reads floating times in the system's zone and keeps the result, so a read's `timezone` must not reach it. */
import type { TimeRange } from '../core/time/moment.ts';
import { inZone } from '../core/time/user-zone.ts';
import { DAY } from '../core/time/zone.ts';
import type { EventQuery, EventStore, ReminderQuery, ReminderStore } from './store.ts';

/** A date begins up to 26 hours apart in two zones. The app filters again, in the zone that was asked for. */
function widened({ from, to }: Partial<TimeRange>): Partial<TimeRange> {
  return { from: from === undefined ? from : from - 2 * DAY, to: to === undefined ? to : to + 2 * DAY };
}

function widenedQuery(query: EventQuery | ReminderQuery): object {
  return 'from' in query ? { ...query, ...widened(query) } : { ...query, due: query.due && widened(query.due) };
}

export function inSystemZone<Opened extends EventStore | ReminderStore>(store: Opened): Opened {
  return new Proxy(store, {
    get(target, name): unknown {
      const member = target[name as keyof Opened];
      if (typeof member !== 'function') return member;
      return (...args: never[]) =>
        inZone(undefined, () => member.apply(target, name === 'find' ? args.map(widenedQuery) : args));
    },
  });
}
