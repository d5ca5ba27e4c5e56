/** IANA zones in place of those that only their file defines, for a store that takes zones by name. */
import { DAY, localZone, toWall } from '../../core/time/zone.ts';
import type { Override, Series } from '../events/series.ts';
import { type Clock, namedClock, sameClock, type Time, timeAt } from '../time/clock.ts';
import type { Recurrence } from '../time/rule.ts';
import { labelledClock, windowsZoneNames } from '../time/zone-labels.ts';

const names = new Map<Clock, string | undefined>();

/** The zones to try, with the better known first, since the first of equally good zones is taken. */
function candidatesFor({ tzid = '' }: Clock): string[] {
  const likely = [labelledClock(tzid)?.name ?? [], localZone(), 'America/New_York', 'Europe/Berlin'].flat();
  return [...new Set([...likely, ...windowsZoneNames(), ...Intl.supportedValuesOf('timeZone')])];
}

/** The zone whose clocks agree with this one in the most weeks of this year, if in more than half. */
function nearestZone(clock: Clock): string | undefined {
  const weeks = Array.from({ length: 53 }, (_, week) => Date.UTC(new Date().getFullYear(), 0, 1) + week * 7 * DAY);
  let nearest: string | undefined;
  let fewest = weeks.length / 2;
  for (const zone of candidatesFor(clock)) {
    let misses = 0;
    if (weeks.some((at) => toWall(at, zone) !== clock.toWall(at) && ++misses >= fewest)) continue;
    [nearest, fewest] = [zone, misses];
    if (misses === 0) break;
  }
  return nearest;
}

export function zoneNameOf(clock: Clock): string | undefined {
  if (clock.name || clock.kind !== 'zoned' || clock.isUnknown) return clock.name;
  if (!names.has(clock)) names.set(clock, nearestZone(clock));
  return names.get(clock);
}

/** The series at the same times of day, in the named zone that stands in for its own. */
export function inNamedZone(series: Series): Series {
  const { master, anchor, rules, exclusionRules, added, excluded, overrides } = series;
  const name = anchor.clock.kind === 'zoned' && zoneNameOf(anchor.clock);
  if (!name || !master) return series;
  const clock = namedClock(name);
  const moved = <Own extends Time>(time: Own): Own =>
    sameClock(time.clock, anchor.clock) ? { ...time, ...timeAt(time.wall, clock) } : time;
  const movedRule = (rule: Recurrence): Recurrence => ({ ...rule, start: moved(rule.start) });
  const edits = [...overrides.values()].map(
    (each): Override => ({ ...each, start: moved(each.start), slot: moved(each.slot) }),
  );
  return {
    ...series,
    master: { ...master, start: moved(master.start) },
    anchor: moved(anchor),
    rules: rules.map(movedRule),
    exclusionRules: exclusionRules.map(movedRule),
    added: added.map(moved),
    excluded: new Map([...excluded.values()].map(moved).map((time) => [time.moment, time])),
    overrides: new Map(edits.map((each) => [each.slot.moment, each])),
  };
}
