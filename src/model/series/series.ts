/** A stored series as the planner sees it, and the occurrences that it gives. */
import { addDays, type Day, type Instant, isDay, type Moment, wallDay, wallOf } from '../../core/time/moment.ts';
import { DAY, fromWall, HOUR } from '../../core/time/zone.ts';
import type { CalendarEvent, EventFields, Rule } from '../types.ts';

/**
 * Where a series puts an occurrence, before any edit moves it. It is a time on the series' own clock, counted as if in
 * UTC: Monday 11 January 2027 at 09:00 is `Date.UTC(2027, 0, 11, 9)` in every zone. An all-day slot is a midnight.
 */
export type Slot = number;

export type Times = Pick<EventFields, 'start' | 'end' | 'timeZone'>;

/** A rule with the parts that only iCalendar files have. They matter to where a series falls, but no record shows them. */
export interface SeriesRule extends Rule {
  /** The day on which a week begins, if not Monday. 1 is Sunday. */
  weekStart?: number;
  /** The rule takes slots away from the other rules. */
  excludes?: boolean;
  /** `otherParts` lists times of day, such as 09:00 and 17:00. */
  namesTimes?: boolean;
  otherParts?: Record<string, string | undefined>;
}

/** An occurrence that was edited apart from its series. */
export interface Edit {
  slot: Slot;
  /** The slot under which the store holds it now. A plan changes `slot`, and never this. */
  storedAt: Slot;
  fields: CalendarEvent;
  /**
   * A range edit, which iCalendar marks `RANGE=THISANDFUTURE`. Later occurrences follow it, and not the series: if it
   * puts Monday 18 January at 10:00, the Mondays after it are at 10:00 too.
   */
  isRange?: boolean;
  /** It differs from its series in something that `fields` does not show, such as an attachment. */
  holdsMore?: boolean;
}

/** The slots that the rules give between two slots, both included, when they count from `anchor`. */
export type Expand = (anchor: Slot, rules: SeriesRule[], from: Slot, to?: Slot) => Iterable<Slot>;

export interface Series {
  /** The series' own fields, with its times at `anchor`, and without its rules. */
  fields: CalendarEvent;
  /** The slot from which the rules count. It is an occurrence too, unless it was deleted. */
  anchor: Slot;
  rules: SeriesRule[];
  deleted: Slot[];
  /** Slots that no rule gives, each with its length if that is not the series'. */
  added: { slot: Slot; length?: number }[];
  edits: Edit[];
  /** The store holds only `edits`, because the user was invited to single occurrences. */
  isPartial?: boolean;
  /** Names that the pieces of one split series share. */
  links?: string[];
  /** The `links` of events that this one is related to in a way that its file does not state. */
  mentions?: string[];
  /** For a zone that has no name, because only the series' file defines it. */
  clock?: { toWall(at: Instant): Slot; toMoment(slot: Slot): Moment };
  /** The library that expands rules lives a floor above the model, so the store hands it in. */
  expand: Expand;
}

const PERIOD_DAYS: Partial<Record<Rule['frequency'], number>> = { weekly: 7, monthly: 31, yearly: 366 };

export function timeOfDay(slot: Slot): number {
  return ((slot % DAY) + DAY) % DAY;
}

/** The slot on `day` at the series' usual time. */
export function slotOn({ anchor }: Pick<Series, 'anchor'>, day: Day): Slot {
  return wallOf(day) + timeOfDay(anchor);
}

export function slotOf({ clock, fields }: Pick<Series, 'clock' | 'fields'>, moment: Moment): Slot {
  return clock && !isDay(moment) ? clock.toWall(moment) : wallOf(moment, fields.timeZone);
}

export function startAt({ clock, fields, anchor }: Series, slot: Slot): Moment {
  // In the hour that a clock change repeats, only the stored start knows which of the two is meant.
  if (slot === anchor) return fields.start;
  return momentOf({ clock, fields }, slot);
}

export function momentOf({ clock, fields }: Pick<Series, 'clock' | 'fields'>, slot: Slot): Moment {
  if (isDay(fields.start)) return wallDay(slot);
  return clock ? clock.toMoment(slot) : fromWall(slot, fields.timeZone);
}

/** An event's length in milliseconds. For an all-day event, from its first day to its last. */
export function lengthOf({ start, end }: Pick<EventFields, 'start' | 'end'>): number {
  return isDay(start) || isDay(end) ? wallOf(end) - wallOf(start) : end - start;
}

export function endAfter(start: Moment, length: number): Moment {
  return isDay(start) ? addDays(start, Math.floor(length / DAY)) : start + length;
}

/** The longest time between two of the rules' repeats. */
export function periodOf(rules: Rule[]): number {
  return DAY * Math.max(1, ...rules.map(({ frequency, interval }) => (PERIOD_DAYS[frequency] ?? 1) * interval));
}

export function repeatsWithinDay({ frequency, namesTimes }: SeriesRule): boolean {
  return namesTimes === true || (frequency !== 'daily' && !(frequency in PERIOD_DAYS));
}

export function isEndless({ rules = [] }: { rules?: SeriesRule[] }): boolean {
  return rules.some(({ count, until, excludes }) => !count && !until && !excludes);
}

/** False once a plan has taken the rule away, and left a one-off event. */
export function repeats({ rules, added, isPartial }: Series): boolean {
  return rules.length + added.length > 0 || isPartial === true;
}

export function withoutEnd(rule: SeriesRule): SeriesRule {
  return { ...rule, count: undefined, until: undefined };
}

/** The rule with no end and no skipped weeks or months, which leaves only the days that it names. */
export function everyPeriod(rule: SeriesRule): SeriesRule {
  return { ...withoutEnd(rule), interval: 1 };
}

/** The slots that the rules give, with those of `listed` among them, in order and each once. */
function* mergedWith(series: Series, listed: Slot[], from: Slot, to: Slot | undefined): Generator<Slot> {
  const { anchor, rules, expand } = series;
  const waiting = [...new Set(listed)].filter((slot) => slot >= from && slot <= (to ?? slot)).sort((a, b) => a - b);
  for (const ruled of rules.length > 0 ? expand(anchor, rules, Math.max(from, anchor), to) : []) {
    const due = waiting.splice(0, waiting.findLastIndex((slot) => slot <= ruled) + 1);
    yield* due.filter((slot) => slot < ruled);
    yield ruled;
  }
  yield* waiting;
}

/** The anchor and the slots that the rules give, in order, deleted ones included. */
export function ruledSlots(series: Series, from = Number.NEGATIVE_INFINITY, to?: Slot): Generator<Slot> {
  return mergedWith(series, [series.anchor], from, to);
}

/** The slots of the occurrences that a person sees, in order. */
export function* liveSlots(series: Series, from = Number.NEGATIVE_INFINITY, to?: Slot): Generator<Slot> {
  const deleted = new Set(series.deleted);
  const listed = [...series.added, ...series.edits].map(({ slot }) => slot);
  for (const slot of mergedWith(series, series.isPartial ? listed : [series.anchor, ...listed], from, to))
    if (!deleted.has(slot)) yield slot;
}

export function firstSlot(series: Series, from?: Slot): Slot | undefined {
  const [first] = liveSlots(series, from);
  return first;
}

/** The live slot whose occurrence has this `occurrenceDate`. A slot at 02:30 that the clocks skip begins at 03:30. */
export function slotStarting(series: Series, occurrence: Moment): Slot | undefined {
  const wall = slotOf(series, occurrence);
  return [...liveSlots(series, wall - 2 * HOUR, wall)].findLast((slot) => startAt(series, slot) === occurrence);
}

/** The last slot of a series that ends, even if that one was deleted. */
export function lastSlot(series: Series): Slot | undefined {
  if (isEndless(series)) return undefined;
  const { rules, added } = series;
  // A rule that ends on a date need not be expanded from its start, which may be years earlier.
  const ends = rules.map(({ until }) => (until ? wallOf(until) : Number.NEGATIVE_INFINITY));
  const near = [...ruledSlots(series, Math.max(...ends) - 2 * periodOf(rules))];
  const last = near.at(-1) ?? [...ruledSlots(series)].at(-1) ?? series.anchor;
  return Math.max(last, ...added.map(({ slot }) => slot));
}

/** The slot that would follow `last` if the series had no end. For Tuesdays until 26 January, that is 2 February. */
export function slotBeyond(series: Series, last: Slot): Slot | undefined {
  const [next] = ruledSlots({ ...series, rules: series.rules.map(withoutEnd) }, last + 1);
  return next;
}

/** The rules as a record shows them. */
export function shownRules({ rules }: Pick<Series, 'rules'>): Rule[] | undefined {
  const shown = rules.flatMap(({ weekStart, excludes, namesTimes, otherParts, ...rule }) => (excludes ? [] : rule));
  return shown.length > 0 ? shown : undefined;
}

/** The occurrence as the series alone gives it, without any edit. */
export function scheduledAt(series: Series, slot: Slot): CalendarEvent {
  const start = startAt(series, slot);
  const length = series.added.find((added) => added.slot === slot)?.length ?? lengthOf(series.fields);
  const occurrence = repeats(series) ? start : undefined;
  return { ...series.fields, start, end: endAfter(start, length), occurrence, rules: shownRules(series) };
}

/** The edit that governs a slot: its own, or else the last range edit before it. */
export function editOver({ edits }: Series, slot: Slot): Edit | undefined {
  const ranges = edits.filter((edit) => edit.isRange && edit.slot < slot).sort((a, b) => a.slot - b.slot);
  return edits.find((edit) => edit.slot === slot) ?? ranges.at(-1);
}

/** The occurrence as a person sees it. */
export function occurrenceAt(series: Series, slot: Slot): CalendarEvent {
  const scheduled = scheduledAt(series, slot);
  const edit = editOver(series, slot);
  if (!edit) return scheduled;
  const { id, collectionId, occurrence, rules } = scheduled;
  const fields = { ...edit.fields, id, collectionId, occurrence, rules };
  if (edit.slot === slot) return fields;
  const own = { clock: series.clock, fields };
  const start = momentOf(own, slot + slotOf(own, fields.start) - edit.slot);
  return { ...fields, start, end: endAfter(start, lengthOf(fields)) };
}

/** The series as its record shows it: its own fields, at the first occurrence that it still has. */
export function asWhole(series: Series): CalendarEvent {
  return scheduledAt(series, firstSlot(series) ?? series.anchor);
}

/** The same series, counted from another slot. Its rules are left as they are. */
export function anchoredAt(series: Series, anchor: Slot): Series {
  const start = startAt(series, anchor);
  return { ...series, anchor, fields: { ...series.fields, start, end: endAfter(start, lengthOf(series.fields)) } };
}

/** A series with no exceptions, made of an event's fields. */
export function plainSeries({ rules = [], occurrence: _, ...fields }: CalendarEvent, expand: Expand): Series {
  return { fields, anchor: slotOf({ fields }, fields.start), rules, deleted: [], added: [], edits: [], expand };
}
