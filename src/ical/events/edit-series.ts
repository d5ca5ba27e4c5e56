/** Making an event, and changing a one-off event or a whole series. */

import { isDeepStrictEqual } from 'node:util';
import { AppError } from '../../core/errors.ts';
import { isDay, wallDay } from '../../core/time/moment.ts';
import type { Patch } from '../../model/patch.ts';
import { whatFollows } from '../../model/series/follow.ts';
import { type DayMove, moveRules } from '../../model/series/move.ts';
import type { EventFields } from '../../model/types.ts';
import { remove, setLines } from '../format/component.ts';
import { newLine } from '../format/line.ts';
import { type IcalItem, newItem, removeComponents, touch } from '../items/item.ts';
import { type Clock, clockFor, midnight, sameClock, type Time, timeAt, timeOf } from '../time/clock.ts';
import { ruleLine, ruleText, sameRules, setRules, toModel } from '../time/rule.ts';
import { type Length, totalMs } from '../time/syntax.ts';
import { type Period, timeLine } from '../time/values.ts';
import { patchComponent, removeOverrides, setSlot } from './edit-occurrence.ts';
import { readDetails, setDetails, setTimes } from './fields.ts';
import { type Instance, slotAt } from './instances.ts';
import { type EventPart, endOfLength, lengthBetween, type Override, readSeries, type Series } from './series.ts';
import { shiftRule } from './shift-rule.ts';

type Change = Patch<EventFields>;

/** What a patch does to the times of a series. */
interface Move {
  clock: Clock;
  wallOf(wall: number): number;
  /** The new length, if the length changes. */
  length?: Length;
  isNone: boolean;
}

export function newEvent(fields: EventFields): IcalItem {
  const { item, component } = newItem('VEVENT');
  const start = timeOf(fields.start, clockFor(fields.start, fields.timeZone));
  setTimes(component, start, fields.end, item.document);
  setRules(component, fields.rules ?? [], start, []);
  setDetails(component, fields, lengthBetween(fields.start, fields.end), item.document);
  return item;
}

function moveOf({ anchor }: Series, shown: Instance, patch: Change): Move {
  if (patch.start === undefined && (patch.timeZone === undefined || isDay(shown.start.moment))) {
    return { clock: anchor.clock, wallOf: (wall) => wall, isNone: true };
  }
  const { start = shown.start.moment, end = shown.end } = patch;
  const clock = clockFor(start, patch.timeZone, anchor.clock);
  // In a clock-change gap, only the instance itself knows the wall time that its rule gave it.
  const from = sameClock(shown.start.clock, anchor.clock) ? shown.start : timeOf(shown.start.moment, anchor.clock);
  const to = start === from.moment && sameClock(clock, from.clock) ? from : timeOf(start, clock);
  const length = lengthBetween(start, end);
  const changesKind = isDay(start) !== isDay(anchor.moment) || isDay(start) !== isDay(from.moment);
  const keepsLength = !changesKind && totalMs(length) === totalMs(lengthBetween(shown.start.moment, shown.end));
  return {
    clock,
    wallOf: (wall) => (changesKind ? midnight(wall) - midnight(from.wall) + to.wall : wall - from.wall + to.wall),
    length: keepsLength ? undefined : length,
    isNone: !changesKind && from.wall === to.wall && sameClock(clock, anchor.clock),
  };
}

/** Moves the master and its rule, and returns where each old slot now is. */
function moveMaster(
  series: Series,
  master: EventPart,
  shown: Instance,
  move: Move,
  patch: Change,
  decided?: DayMove,
): (slot: Time) => Time {
  const { component } = master;
  const { document } = series.item;
  const rules = patch.rules === undefined ? undefined : (patch.rules ?? []);
  const isNewRule = rules !== undefined && !sameRules(rules, series.rules);
  // A new rule counts from the occurrence that the caller saw, which is not the start if that was deleted.
  const origin = isNewRule ? shown.slot : master.start;
  const days = decided ?? { from: wallDay(shown.slot.wall), to: wallDay(move.wallOf(shown.slot.wall)) };
  const { dayAfter } = moveRules(isNewRule ? [] : series.rules.map(toModel), days);
  const slotOf = ({ wall }: Time): Time => {
    const plain = move.wallOf(wall);
    // Months differ in length and shape, so a rule by months can put a day beside where a plain shift would.
    const offset = (each: number): number => Date.parse(dayAfter(wallDay(each))) - midnight(each);
    return timeAt(plain + offset(wall) - offset(shown.slot.wall), move.clock);
  };
  const start = move.isNone ? origin : slotOf(origin);
  if (start.moment !== master.start.moment || !move.isNone || move.length) {
    setTimes(component, start, endOfLength(start, move.length ?? master.length), document);
  }
  if (rules && (isNewRule || !move.isNone)) setRules(component, rules, start, series.rules);
  if (move.isNone) return (slot) => slot;

  if (!rules) {
    const shifted = series.rules.map((rule) => shiftRule(rule, start, days));
    const isSame = isDeepStrictEqual(
      shifted.map(ruleText),
      series.rules.map(({ parts }) => ruleText(parts)),
    );
    if (!isSame) setLines(component, 'RRULE', shifted.map(ruleLine));
  }
  const exclusions = series.exclusionRules.map((rule) => newLine('EXRULE', ruleText(shiftRule(rule, start, days))));
  setLines(component, 'EXRULE', exclusions);
  const lines = (name: string, times: Period[]): void =>
    setLines(
      component,
      name,
      times.map((time) => timeLine(name, { ...slotOf(time), length: time.length })),
    );
  lines('EXDATE', [...series.excluded.values()]);
  lines('RDATE', series.added);
  return slotOf;
}

function followSeries(
  series: Series,
  base: EventPart,
  override: Override,
  slot: Time,
  move: Move,
  patch: Change,
): void {
  const { document } = series.item;
  const { component } = override;
  const before = [...component.children];
  const occurrenceOf = (part: EventPart, start: Time): Parameters<typeof whatFollows>[0] => ({
    ...readDetails(part, document),
    start: start.moment,
    end: endOfLength(start, part.length),
  });
  const follows = whatFollows(
    occurrenceOf(override, override.start),
    occurrenceOf(base, series.master ? override.slot : override.start),
    slot.moment,
  );
  const start = follows.start && !move.isNone ? slot : override.start;
  const length = (follows.length && move.length) || override.length;
  if (start !== override.start || length !== override.length) {
    const moved = series.master
      ? start
      : timeAt(move.wallOf(timeOf(override.start.moment, series.anchor.clock).wall), move.clock);
    setTimes(component, moved, endOfLength(moved, length), document);
  }

  setDetails(component, Object.fromEntries(follows.details.map((name) => [name, patch[name]])), length, document);
  if (!isDeepStrictEqual(before, component.children) || slot !== override.slot) touch(component);
}

/** Changes an event or a whole series. The patch gives the new times of `shown`, whose new slot is returned. */
export function editSeries(series: Series, shown: Instance, patch: Change, decided?: DayMove): Time {
  const { item, master } = series;
  if (master && !series.repeats) {
    patchComponent(series, master.component, shown, patch);
    const { anchor } = readSeries(item);
    if (patch.rules?.length) {
      remove(master.component, 'EXDATE');
      setRules(master.component, patch.rules, anchor, []);
    }
    return anchor;
  }
  if (!master && patch.rules !== undefined) {
    throw new AppError(
      'unsupported',
      'Only single occurrences of this series are stored here, so it has no rule to change.',
    );
  }

  if (shown.isDetached && patch.rules !== undefined && !patch.rules?.length) return keepOnly(series, shown, patch);

  const move = moveOf(series, shown, patch);
  const slotOf = master ? moveMaster(series, master, shown, move, patch, decided) : (slot: Time): Time => slot;
  const current = new Set([...series.overrides.values()].map(({ component }) => component));
  removeComponents(
    item,
    item.components.filter((component) => component !== master?.component && !current.has(component)),
  );
  for (const override of series.overrides.values()) {
    const slot = slotOf(override.slot);
    if (slot !== override.slot) setSlot(override.component, slot, override.isRange);
    if (override.component !== shown.part.component)
      followSeries(series, master ?? shown.part, override, slot, move, patch);
  }
  if (shown.isDetached) patchComponent(series, shown.part.component, shown, patch);
  if (master) {
    setDetails(master.component, patch, move.length ?? master.length, item.document);
    touch(master.component);
  }
  if (master && patch.rules !== undefined) dropOrphanedOverrides(item, master, !patch.rules?.length);
  return slotOf(shown.slot);
}

/** Makes an edited occurrence the whole event. */
function keepOnly(series: Series, shown: Instance, patch: Change): Time {
  const { component } = shown.part;
  removeComponents(
    series.item,
    series.item.components.filter((other) => other !== component),
  );
  remove(component, 'RECURRENCE-ID');
  patchComponent(series, component, shown, patch);
  return shown.slot;
}

/** Removes the overrides that a new rule does not produce. With no rule, removes RDATE and EXDATE too. */
function dropOrphanedOverrides(item: IcalItem, master: EventPart, isOneOff: boolean): void {
  const series = readSeries(item);
  removeOverrides(series, ({ moment }) => isOneOff || !slotAt(series, moment));
  if (isOneOff) remove(master.component, 'RDATE', 'EXDATE');
}
