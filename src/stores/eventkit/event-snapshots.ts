/** An event's whole state, for undo. A series is its own fields and how its occurrences differ from its rules. */
import { digest } from '../../core/digest.ts';
import { type Day, dayOf, isDay, type Moment, wallOf } from '../../core/time/moment.ts';
import { DAY } from '../../core/time/zone.ts';
import { firstDay } from '../../ical/time/rule-days.ts';
import { withIanaZone } from '../../macos/zone-names.ts';
import type { CalendarEvent } from '../../model/types.ts';
import type { ItemRef, OccurrenceCopy, Snapshot } from '../store.ts';
import type { HelperClient } from './client.ts';
import {
  fetchEvent,
  fromHelperEvent,
  type OccurrenceFields,
  occurrenceDifference,
  occurrenceFields,
} from './event-calls.ts';
import { isEmpty, setAlarmsAside } from './fields.ts';
import type { FullAlarm, HelperEvent } from './helper/protocol.ts';
import { mayBeLastOccurrence, nextOccurrence } from './last-occurrence.ts';
import {
  atFirstOccurrence,
  type Horizon,
  horizonOf,
  type ScannedSeries,
  scanSeries,
  shiftedTo,
} from './series/scan.ts';

/** What a snapshot holds beyond the event's fields. The journal stores this shape, so it may grow but not change. */
export interface EventStoreData {
  alarms?: FullAlarm[];
  series?: {
    /** The series' own times, which are not the item's if its first occurrence was deleted. */
    start: Moment;
    end: Moment;
    horizon: Horizon;
    /** The series occurs on the days that its rules give, less `gaps`, plus `extras`. */
    gaps: Day[];
    extras: Day[];
    edits: [Day, OccurrenceFields][];
  };
  /**
   * Events that an undo made in place of deleted occurrences, and that cannot count as those occurrences any more. Say
   * one stands in for 9 March, and the series has since been given an occurrence on that day, or has stopped repeating.
   */
  strays?: [Moment, OccurrenceFields][];
  /** For a series' last remaining occurrence: the series, which is deleted with it. */
  whole?: Snapshot<CalendarEvent>;
  /** For one occurrence: `patternOf` its series. */
  pattern?: string;
}

/** A hash that stays the same while a series keeps its rules, zone and time of day. */
export function patternOf({ rules, timeZone, start }: HelperEvent): string {
  return digest([rules, timeZone, isDay(start) ? 'all day' : wallOf(start, timeZone) % DAY]);
}

/** An event that stands in for a deleted occurrence, with that occurrence's original start. */
type LiveCopy = [Moment, OccurrenceFields];

function snapshotOf(
  ref: ItemRef,
  event: HelperEvent,
  storeData: EventStoreData,
  exceptions: unknown[][] = [],
): Snapshot<CalendarEvent> {
  const { item, alarms } = setAlarmsAside(fromHelperEvent(event));
  return {
    ref,
    item,
    exceptions: exceptions.some((list) => list.length > 0) ? digest(exceptions) : undefined,
    storeData: { ...storeData, alarms },
  };
}

function seriesSnapshot({ own, horizon, ruled, ...found }: ScannedSeries, copies: LiveCopy[]): Snapshot<CalendarEvent> {
  const slots = new Map(found.slots);
  const occurrences = new Map<Day, OccurrenceFields>(found.edits);
  const strays: LiveCopy[] = [];
  for (const [slot, fields] of copies) {
    const day = dayOf(slot, own.timeZone);
    if (slots.has(day)) strays.push([slot, fields]);
    else occurrences.set(day, fields);
    slots.set(day, slot);
  }
  const days = [...slots.keys()].sort();
  const isRuled = new Set(ruled);
  const gaps = ruled.filter((day) => !slots.has(day));
  const extras = days.filter((day) => !isRuled.has(day));
  const edits = days.flatMap((day): [Day, OccurrenceFields][] => {
    const fields = occurrences.get(day);
    return fields && !isEmpty(occurrenceDifference(fields, shiftedTo(own, day)))
      ? [[day, occurrenceFields(fields)]]
      : [];
  });
  const first = atFirstOccurrence({ own, slots: new Map(days.slice(0, 1).map((day) => [day, day])) });
  const series = { start: own.start, end: own.end, horizon, gaps, extras, edits };
  const exceptions = [gaps, extras, edits, strays];
  const hasAttendees = [own, ...found.edits.values()].some((each) => each.hasAttendees);
  return snapshotOf({ id: own.id }, hasAttendees ? { ...first, hasAttendees } : first, { series, strays }, exceptions);
}

/** The snapshot of a series that is known to occur just as its rules say, which therefore needs no scan. */
function regularSnapshot(own: HelperEvent): Snapshot<CalendarEvent> {
  const { id, start, end } = own;
  const series = { start, end, horizon: horizonOf(firstDay(own)), gaps: [], extras: [], edits: [] };
  return snapshotOf({ id }, { ...own, occurrence: start }, { series, strays: [] });
}

/** Whether a series is sure to outlive one of its occurrences, as far as can be told without a scan. */
async function hasOtherOccurrences(client: HelperClient, own: HelperEvent, occurrence: Moment): Promise<boolean> {
  if (!mayBeLastOccurrence(own, occurrence)) return true;
  const next = nextOccurrence(own, occurrence);
  return next !== undefined && (await fetchEvent(client, next)) !== undefined;
}

/** An occurrence's snapshot leaves out the series' rules, so that it still fits when the occurrence has become an event of its own. */
async function occurrenceSnapshot(
  client: HelperClient,
  id: string,
  occurrence: Moment,
): Promise<Snapshot<CalendarEvent> | undefined> {
  const [own, event] = (await client.ask('getEvents', { refs: [{ id }, { id, occurrence }] })).map(withIanaZone);
  if (!own || !event) return undefined;
  const { rules: _, isDetached: _isDetached, ...fields } = event;
  const series = (await hasOtherOccurrences(client, own, occurrence)) ? undefined : await scanSeries(client, own);
  const whole = series?.slots.size === 1 ? seriesSnapshot(series, []) : undefined;
  return snapshotOf({ id, occurrence }, fields, { whole, pattern: patternOf(own) });
}

export async function snapshotEvent(
  client: HelperClient,
  { id, occurrence }: ItemRef,
  copies: OccurrenceCopy[],
): Promise<Snapshot<CalendarEvent> | undefined> {
  if (occurrence !== undefined) return occurrenceSnapshot(client, id, occurrence);
  const event = await fetchEvent(client, { id });
  if (!event) return undefined;

  const live: LiveCopy[] = [];
  for (const copy of copies.toSorted((a, b) => (a.occurrence < b.occurrence ? -1 : 1))) {
    const found = await fetchEvent(client, { id: copy.id });
    if (found) live.push([copy.occurrence, occurrenceFields(found)]);
  }
  if (!event.rules) return snapshotOf({ id }, event, { strays: live }, [live]);
  if (live.length === 0 && client.scans?.isRegular(id)) return regularSnapshot(event);
  const series = await scanSeries(client, event);
  if (series.slots.size === 0 && event.isStale) return undefined;
  const snapshot = seriesSnapshot(series, live);
  if (!snapshot.exceptions && series.edits.size === 0 && live.length === 0) client.scans?.noteRegular(id);
  return snapshot;
}
