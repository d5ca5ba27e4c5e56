/** Writes a series as the planner gave it. Only lines whose meaning changes are touched. */
import { isDeepStrictEqual } from 'node:util';
import { canonical } from '../../core/digest.ts';
import { isDay } from '../../core/time/moment.ts';
import { DAY } from '../../core/time/zone.ts';
import { eventPatchBetween } from '../../model/patch.ts';
import { type Edit, lengthOf, type Series as PlannerSeries, repeats, timeOfDay } from '../../model/series/series.ts';
import { addLine, type Component, remove, setLines } from '../format/component.ts';
import { newLine } from '../format/line.ts';
import { duplicate, type IcalItem, removeComponents, touch } from '../items/item.ts';
import { type Clock, clockFor, sameClock, timeAt } from '../time/clock.ts';
import { ruleText } from '../time/rule.ts';
import { partsOfRule } from '../time/series-rules.ts';
import { timeLine } from '../time/values.ts';
import { patchComponent, setSlot } from './edit-occurrence.ts';
import { setDetails, setTimes } from './fields.ts';
import { type EventPart, endOfLength, lengthBetween, type Override, readSeries, type Series } from './series.ts';
import { pieceLinks, slotOfTime } from './to-planner.ts';

function writeSchedule(
  { item, anchor }: Series,
  master: EventPart,
  before: PlannerSeries,
  after: PlannerSeries,
  clock: Clock,
): void {
  const { component } = master;
  const { fields } = after;
  const keepsClock = sameClock(clock, anchor.clock);
  const keepsLength = isDay(fields.start) === isDay(anchor.moment) && lengthOf(fields) === lengthOf(before.fields);
  if (!keepsClock || !keepsLength || fields.start !== before.fields.start) {
    const start = { wall: after.anchor, moment: fields.start, clock };
    setTimes(component, start, keepsLength ? endOfLength(start, master.length) : fields.end, item.document);
  }
  const differs = (name: 'rules' | 'deleted' | 'added'): boolean =>
    !keepsClock || canonical(before[name]) !== canonical(after[name]);
  // UNTIL is an instant, so it is written again when the time of day changes.
  if (differs('rules') || timeOfDay(before.anchor) !== timeOfDay(after.anchor)) {
    for (const name of ['RRULE', 'EXRULE']) {
      const rules = after.rules.filter(({ excludes }) => Boolean(excludes) === (name === 'EXRULE'));
      setLines(
        component,
        name,
        rules.map((rule) => newLine(name, ruleText(partsOfRule(rule, clock)))),
      );
    }
  }
  if (differs('deleted'))
    setLines(
      component,
      'EXDATE',
      after.deleted.map((slot) => timeLine('EXDATE', timeAt(slot, clock))),
    );
  // A series that had no rule may have had no RDATE either, and repeated only through its overrides.
  if (differs('added') || (after.rules.length === 0 && after.edits.length < before.edits.length)) {
    const periods = after.added.map(({ slot, length }) => ({
      ...timeAt(slot, clock),
      length: length === undefined ? undefined : { days: 0, ms: length + (clock.kind === 'date' ? DAY : 0) },
    }));
    setLines(
      component,
      'RDATE',
      periods.map((period) => timeLine('RDATE', period)),
    );
  }
}

/** Gives an edited occurrence its planned fields, and returns its override. */
function writeEdit(stored: Series, before: PlannerSeries, { storedAt, fields }: Edit): Override | undefined {
  const override = [...stored.overrides.values()].find(({ slot }) => slotOfTime(stored, slot) === storedAt);
  const old = before.edits.find((edit) => edit.storedAt === storedAt)?.fields;
  if (!override || !old) return undefined;
  const { collectionId: _, ...patch } = eventPatchBetween(old, fields);
  const { slot, start, length, component } = override;
  const shown = { slot, part: override, start, end: endOfLength(start, length) };
  if (Object.keys(patch).length > 0) patchComponent(stored, component, shown, patch);
  return override;
}

function keepOnly(item: IcalItem, kept: (Component | undefined)[]): void {
  removeComponents(
    item,
    item.components.filter((component) => !kept.includes(component)),
  );
}

/** Makes an edited occurrence the whole event, with all that its override holds. */
function writeAlone(item: IcalItem, before: PlannerSeries, edit: Edit): void {
  const component = writeEdit(readSeries(item), before, edit)?.component;
  keepOnly(item, [component]);
  if (component) remove(component, 'RECURRENCE-ID', 'RRULE', 'RDATE', 'EXDATE', 'EXRULE');
}

/** Turns `item`, which holds the series `before`, into `after`. */
export function writeSeries(item: IcalItem, before: PlannerSeries, after: PlannerSeries): IcalItem {
  const [only] = repeats(after) ? [] : after.edits;
  if (only) {
    writeAlone(item, before, only);
    return item;
  }
  const stored = readSeries(item);
  const { master, anchor } = stored;
  const { collectionId: _, ...patch } = eventPatchBetween(before.fields, after.fields);
  const clock = clockFor(after.fields.start, patch.timeZone, anchor.clock);
  const overrides = after.edits.map((edit) => {
    const override = writeEdit(stored, before, edit);
    if (override && (edit.slot !== edit.storedAt || !sameClock(clock, anchor.clock))) {
      setSlot(override.component, timeAt(edit.slot, clock), override.isRange);
      touch(override.component);
    }
    return override?.component;
  });
  keepOnly(item, [master?.component, ...overrides]);
  if (master) {
    const lines = [...master.component.children];
    writeSchedule(stored, master, before, after, clock);
    setDetails(master.component, patch, lengthBetween(after.fields.start, after.fields.end), item.document);
    if (
      !isDeepStrictEqual(lines, master.component.children) ||
      after.edits.length < before.edits.length ||
      patch.alarms !== undefined
    )
      touch(master.component);
  }
  return item;
}

/** A copy of the series under a new UID, which says by RELATED-TO that it is a piece of the same series. */
export function asNextPiece(item: IcalItem): IcalItem {
  const copy = duplicate(item);
  if (pieceLinks(readSeries(item)).length === 0)
    for (const component of copy.components)
      addLine(component, newLine('RELATED-TO', item.uid, { RELTYPE: 'SIBLING' }));
  return copy;
}

/** An event of its own, under a new UID, made of one edited occurrence. */
export function asOwnEvent(item: IcalItem, series: PlannerSeries, edit: Edit): IcalItem {
  const copy = duplicate(item);
  writeAlone(copy, series, edit);
  return copy;
}
