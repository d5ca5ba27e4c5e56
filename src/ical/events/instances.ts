/** Expanding a series. A slot is where its rule or an RDATE puts an instance; an override may move it from there. */
import { isDay, type Moment, overlaps, type TimeRange } from '../../core/time/moment.ts';
import { DAY, HOUR } from '../../core/time/zone.ts';
import { type Time, timeAt, timeOf } from '../time/clock.ts';
import { expandAll, wallsFrom } from '../time/expand.ts';
import { totalMs } from '../time/syntax.ts';
import type { Period } from '../time/values.ts';
import { type EventPart, endOfLength, type Override, type Series } from './series.ts';

export interface Instance {
  slot: Time;
  /** The component that gives the instance its fields. */
  part: EventPart;
  start: Time;
  end: Moment;
  isDetached?: boolean;
}

function byWall(a: Time, b: Time): number {
  return a.wall - b.wall;
}

function ruledOut({ exclusionRules }: Series, from: number, to: number): Set<number> {
  return new Set(expandAll(exclusionRules, from, to));
}

/** The slots between two wall times, with both bounds and deleted slots included. */
function slotsBetween(series: Series, from: number, to: number): Period[] {
  if (!series.master) return [];
  const { anchor, rules, added } = series;
  const ruled = expandAll(rules, from, to).map((wall) => timeAt(wall, anchor.clock));
  const listed = [anchor, ...added].filter(({ wall }) => wall >= from && wall <= to);
  const gone = ruledOut(series, from, to);
  const slots = [...ruled, ...listed].filter(({ wall }) => !gone.has(wall));
  return [...new Map(slots.map((slot) => [slot.moment, slot])).values()].sort(byWall);
}

export function slotAt(series: Series, moment: Moment): Period | undefined {
  if (isDay(moment) !== isDay(series.anchor.moment)) return undefined;
  const isPlain = series.master && series.added.length + series.exclusionRules.length === 0;
  if (isPlain && moment === series.anchor.moment) return series.anchor;
  const { wall } = timeOf(moment, series.anchor.clock);
  if (Number.isNaN(wall)) return undefined;
  // A slot in a clock-change gap has an earlier wall time than its instant shows, and a slot of an all-day series with
  // an hourly rule has a later one.
  return slotsBetween(series, wall - 2 * HOUR, isDay(moment) ? wall + DAY - 1 : wall).find(
    (slot) => slot.moment === moment,
  );
}

/** The first slot from a wall time on that is not deleted, and that `accept` takes. */
export function nextSlot(series: Series, from: number, accept = (_: Time): boolean => true): Period | undefined {
  if (!series.master) return undefined;
  const { anchor, rules, added, excluded } = series;
  const fits = (slot: Time): boolean => slot.wall >= from && !excluded.has(slot.moment) && accept(slot);
  const listed = [...added, anchor]
    .sort(byWall)
    .find((slot) => fits(slot) && ruledOut(series, slot.wall, slot.wall).size === 0);
  if (listed && listed.wall <= anchor.wall) return listed;
  for (const wall of wallsFrom(rules, Math.max(from, anchor.wall), series.exclusionRules)) {
    if (listed && listed.wall <= wall) break;
    const slot = timeAt(wall, anchor.clock);
    if (fits(slot)) return slot;
  }
  return listed;
}

function liveOverrides({ overrides, excluded }: Series): Override[] {
  return [...overrides.values()].filter(({ slot }) => !excluded.has(slot.moment));
}

function rangesOf(series: Series): Override[] {
  return [...series.overrides.values()].filter(({ isRange }) => isRange).sort((a, b) => byWall(a.slot, b.slot));
}

/** The THISANDFUTURE override that a slot follows. */
function rangeOver(series: Series, slot: Time): Override | undefined {
  return rangesOf(series).findLast((range) => range.slot.wall <= slot.wall);
}

function shiftOf({ start, slot }: Override): number {
  return timeOf(start.moment, slot.clock).wall - slot.wall;
}

function ofOverride(override: Override): Instance {
  const { slot, start, length } = override;
  return { slot, part: override, start, end: endOfLength(start, length), isDetached: true };
}

function ofMaster(master: EventPart, slot: Period): Instance {
  const start = { wall: slot.wall, moment: slot.moment, clock: slot.clock };
  return { slot: start, part: master, start, end: endOfLength(start, slot.length ?? master.length) };
}

function ofSlot(master: EventPart, slot: Period, range: Override | undefined): Instance {
  const plain = ofMaster(master, slot);
  if (!range) return plain;
  const clock = isDay(range.start.moment) || isDay(slot.moment) ? range.start.clock : slot.clock;
  const start = timeAt(slot.wall + shiftOf(range), clock);
  return { slot: plain.slot, part: range, start, end: endOfLength(start, range.length) };
}

export function instanceAt(series: Series, occurrence: Moment): Instance | undefined {
  if (!series.repeats || series.excluded.has(occurrence)) return undefined;
  const override = series.overrides.get(occurrence);
  if (override) return ofOverride(override);
  const slot = slotAt(series, occurrence);
  return slot && series.master && ofSlot(series.master, slot, rangeOver(series, slot));
}

export function hasInstances(series: Series): boolean {
  return liveOverrides(series).length > 0 || nextSlot(series, Number.NEGATIVE_INFINITY) !== undefined;
}

/** The series with its own fields, at the first slot that it still has. */
export function firstInstance(series: Series): Instance {
  const { master, anchor } = series;
  if (master) return ofMaster(master, nextSlot(series, Number.NEGATIVE_INFINITY) ?? anchor);
  return ofOverride([...series.overrides.values()].reduce((a, b) => (b.slot.wall < a.slot.wall ? b : a)));
}

export function instancesIn(series: Series, range: TimeRange): Instance[] {
  const { master, added, excluded, overrides } = series;
  const instances = liveOverrides(series).map(ofOverride);
  if (master) {
    const ranges = rangesOf(series);
    const shifts = [0, ...ranges.map(shiftOf)];
    const longest = [master, ...ranges, ...added].reduce(
      (most, { length }) => Math.max(most, length ? totalMs(length) : 0),
      DAY,
    );
    // No wall clock is a day away from UTC.
    const from = range.from - longest - Math.max(...shifts) - DAY;
    for (const slot of slotsBetween(series, from, range.to - Math.min(...shifts) + DAY)) {
      if (excluded.has(slot.moment) || overrides.has(slot.moment)) continue;
      const followed = ranges.findLast((candidate) => candidate.slot.wall <= slot.wall);
      instances.push(ofSlot(master, slot, followed));
    }
  }
  return instances.filter(({ start, end }) => overlaps({ start: start.moment, end }, range));
}
