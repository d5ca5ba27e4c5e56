/** A zone known only from a file's VTIMEZONE. */
import { DAY, HOUR, MINUTE } from '../../core/time/zone.ts';
import { type Component, isComponent, keywordOf, linesOf } from '../format/component.ts';
import { parse } from '../format/document.ts';
import { type Line, partsOf } from '../format/line.ts';
import { Unreadable } from '../format/unreadable.ts';
import { type Clock, timeAt } from './clock.ts';
import { expandAll } from './expand.ts';
import { isWithinDay, readRules } from './rule.ts';
import { parseTime } from './syntax.ts';

interface OffsetChange {
  at: number;
  from: number;
  to: number;
}

const CENTURY = 36_525 * DAY;
/** The whole history of any real zone is well within these. */
const MOST = { bytes: 2 * 2 ** 20, rules: 200, changes: 20_000 };

function tooLarge(): Unreadable {
  return new Unreadable('its time zone has more clock changes than any real one');
}

function offsetOf(observance: Component, name: string): number {
  const [, sign, hours, minutes] = /^([+-]?)(\d\d):?(\d\d)/.exec(keywordOf(observance, name)) ?? [];
  if (!hours) throw new Unreadable(`its time zone has no ${name}`);
  return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}

function changesOf(observance: Component, until: number): OffsetChange[] {
  const from = offsetOf(observance, 'TZOFFSETFROM');
  const to = offsetOf(observance, 'TZOFFSETTO');
  const before: Clock = { kind: 'zoned', toWall: (at) => at + from, toMoment: (wall) => wall - from };
  const start = timeAt(parseTime(keywordOf(observance, 'DTSTART')).wall, before);
  const listed = linesOf(observance, 'RDATE').flatMap((line) => partsOf(line).value.split(','));
  // Exchange starts its rules in 1601.
  const rules = readRules(observance, start);
  if (rules.some((rule) => !['yearly', 'monthly'].includes(rule.frequency) || isWithinDay(rule))) throw tooLarge();
  const ruled = expandAll(rules, Math.max(start.wall, -CENTURY), until);
  const walls = [start.wall, ...listed.map((text) => parseTime(text).wall), ...ruled];
  return walls.map((wall) => ({ at: wall - from, from, to }));
}

function allChanges(observances: Component[], until: number): OffsetChange[] {
  const changes: OffsetChange[] = [];
  for (const observance of observances)
    for (const change of changesOf(observance, until)) if (changes.push(change) > MOST.changes) throw tooLarge();
  return changes.sort((a, b) => a.at - b.at);
}

/** Returns undefined if the block defines no offsets. */
export function definedClock(block: Line, tzid: string): Clock | undefined {
  if (block.raw.length > MOST.bytes) throw tooLarge();
  const inside = block.raw.replace(/^(?:BEGIN|END):VTIMEZONE/gim, 'X:');
  if (!/^BEGIN:/im.test(inside)) return undefined;
  const observances = parse(inside).children.filter(isComponent);
  if (observances.flatMap((each) => linesOf(each, 'RRULE')).length > MOST.rules) throw tooLarge();
  let known = Number.NEGATIVE_INFINITY;
  let changes: OffsetChange[] = [];
  const offset = (time: number, hasBegun: (change: OffsetChange) => boolean): number => {
    if (time + DAY > known) {
      const until = Math.max(time, Date.now()) + CENTURY / 4;
      changes = allChanges(observances, until);
      known = until;
    }
    return changes.findLast(hasBegun)?.to ?? changes[0]?.from ?? 0;
  };
  return {
    kind: 'zoned',
    tzid,
    toWall: (instant) => instant + offset(instant, ({ at }) => at <= instant),
    // With the larger offset, a time in a gap moves forward and a repeated one takes the first.
    toMoment: (wall) => wall - offset(wall, ({ at, from, to }) => at + Math.max(from, to) <= wall),
  };
}
