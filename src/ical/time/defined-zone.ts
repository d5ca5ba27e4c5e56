/** A zone known only from a file's VTIMEZONE. */
import { DAY, HOUR, MINUTE } from '../../core/time/zone.ts';
import { type Component, isComponent, keywordOf, linesOf } from '../format/component.ts';
import { parse } from '../format/document.ts';
import { type Line, partsOf } from '../format/line.ts';
import { Unreadable } from '../format/unreadable.ts';
import { type Clock, timeAt } from './clock.ts';
import { expand } from './expand.ts';
import { readRules } from './rule.ts';
import { parseTime } from './syntax.ts';

interface OffsetChange {
  at: number;
  from: number;
  to: number;
}

const CENTURY = 36_525 * DAY;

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
  const ruled = readRules(observance, start).flatMap((rule) => expand(rule, Math.max(start.wall, -CENTURY), until));
  const walls = [start.wall, ...listed.map((text) => parseTime(text).wall), ...ruled];
  return walls.map((wall) => ({ at: wall - from, from, to }));
}

/** Returns undefined if the block defines no offsets. */
export function definedClock(block: Line, tzid: string): Clock | undefined {
  const inside = block.raw.replace(/^(?:BEGIN|END):VTIMEZONE/gim, 'X:');
  if (!/^BEGIN:/im.test(inside)) return undefined;
  const observances = parse(inside).children.filter(isComponent);
  let known = Number.NEGATIVE_INFINITY;
  let changes: OffsetChange[] = [];
  const offset = (time: number, hasBegun: (change: OffsetChange) => boolean): number => {
    if (time + DAY > known) {
      const until = Math.max(time, Date.now()) + CENTURY / 4;
      changes = observances.flatMap((observance) => changesOf(observance, until)).sort((a, b) => a.at - b.at);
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
