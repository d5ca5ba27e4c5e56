/** A series as it stands: its own fields, the days on which it occurs, and its edited occurrences. */

import { addDays, type Day, dayOf, daysBetween, daysLater, type Moment } from '../../../core/time/moment.ts';
import { firstDay, ruleDays } from '../../../ical/time/rule-days.ts';
import { withIanaZone } from '../../../macos/zone-names.ts';
import { endAfter, lengthOf } from '../../../model/series/series.ts';
import type { HelperClient } from '../client.ts';
import { fetchEvent, type OccurrenceFields } from '../event-calls.ts';
import type { HelperEvent } from '../helper/protocol.ts';

const EARLIEST = '1900-01-01';
const YEARS_AHEAD = 4;
/** How far outside the horizon a moved occurrence is looked for. */
const REACH_DAYS = 1455;

/** The days in which a series' edited and deleted occurrences are known, both included. */
export interface Horizon {
  from: Day;
  to: Day;
}

/** Days are in the series' own zone, and are those that the rule gave, before any move. */
export interface ScannedSeries {
  own: HelperEvent;
  horizon: Horizon;
  /** Each occurrence's original start, in order of day. */
  slots: Map<Day, Moment>;
  edits: Map<Day, HelperEvent>;
  /** The days that the rules give. */
  ruled: Day[];
}

type Timed = Pick<OccurrenceFields, 'start' | 'end' | 'timeZone'>;

/** The event on another day, at the same time on the clock. */
export function shiftedTo<Event extends Timed>(event: Event, day: Day): Event {
  const days = daysBetween(firstDay(event), day);
  if (days === 0) return event;
  const start = daysLater(event.start, days, event.timeZone);
  return { ...event, start, end: endAfter(start, lengthOf(event)) };
}

export function horizonOf(day: Day): Horizon {
  const year = Math.max(new Date().getFullYear(), Number(day.slice(0, 4)));
  return { from: EARLIEST, to: `${Math.min(year + YEARS_AHEAD, 9990)}-12-31` };
}

/** Reads occurrences to a horizon that includes `day`. `wide` also looks for edits far outside the series. */
export async function scanSeries(
  client: HelperClient,
  own: HelperEvent,
  wide = false,
  day?: Day,
): Promise<ScannedSeries> {
  const horizon = horizonOf(day ?? firstDay(own));
  const slots = new Map<Day, Moment>();
  const edits = new Map<Day, HelperEvent>();
  const note = (slot: Moment, edit?: HelperEvent): void => {
    const day = dayOf(slot, own.timeZone);
    if (day < horizon.from || day > horizon.to) return;
    slots.set(day, slot);
    if (edit) edits.set(day, withIanaZone(edit));
  };
  const scan = async (from: Day, to: Day): Promise<void> => {
    const { plain, edited } = await client.ask('occurrences', { id: own.id, from, to });
    for (const slot of plain) note(slot);
    for (const edit of edited) note(edit.occurrence ?? edit.start, edit);
  };

  const from = addDays(firstDay(own) < EARLIEST ? EARLIEST : firstDay(own), -2);
  const to = addDays(horizon.to, 3);
  const ruled = ruleDays(own, horizon.from, horizon.to);
  await scan(from, to);
  // EventKit lists an occurrence where it is shown. If Monday 11 January is missing, it may have been deleted, or it may
  // have been moved to December, before the series begins. So the years on both sides are searched too.
  if (wide || ruled.some((day) => !slots.has(day))) {
    await scan(addDays(from, -REACH_DAYS), from);
    await scan(to, addDays(to, REACH_DAYS));
  }
  return { own, horizon, slots: new Map([...slots].sort(([a], [b]) => (a < b ? -1 : 1))), edits, ruled };
}

/** Returns undefined for a one-off event, and for an event that is gone. */
export async function loadSeries(client: HelperClient, id: string, wide = false): Promise<ScannedSeries | undefined> {
  const own = await fetchEvent(client, { id });
  return own?.rules && scanSeries(client, own, wide);
}

/** The first unedited occurrence from `day` on: the only kind through which a series can be written. */
export function firstUnedited({ slots, edits }: ScannedSeries, day: Day = ''): { day: Day; slot: Moment } | undefined {
  for (const [candidate, slot] of slots) if (candidate >= day && !edits.has(candidate)) return { day: candidate, slot };
  return undefined;
}

/** The series' own fields, at the first occurrence that it still has: 11 January, if the 4th was deleted. */
export function atFirstOccurrence({ own, slots }: Pick<ScannedSeries, 'own' | 'slots'>): HelperEvent {
  const [first] = slots.keys();
  const event = own.isStale && first ? shiftedTo(own, first) : own;
  return { ...event, occurrence: event.start };
}
