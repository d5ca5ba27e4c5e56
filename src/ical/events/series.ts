/** An event's components with their times read. A one-off event is a series that does not repeat. */
import { addDays, daysBetween, isDay, type Moment, startOf } from '../../core/time/moment.ts';
import { DAY, HOUR } from '../../core/time/zone.ts';
import { type Component, keywordOf, lineOf } from '../format/component.ts';
import type { Document } from '../format/document.ts';
import { partsOf } from '../format/line.ts';
import { Unreadable } from '../format/unreadable.ts';
import { type IcalItem, isOverride, sequenceOf } from '../items/item.ts';
import { checkLimits } from '../items/limits.ts';
import { alignTo, DATE, midnight, type Time, timeAt } from '../time/clock.ts';
import { type Recurrence, readRules } from '../time/rule.ts';
import { type Length, parseLength, totalMs } from '../time/syntax.ts';
import { type Period, readTime, readTimes } from '../time/values.ts';

export const ALL_DAY_FLAGS = [
  'X-MICROSOFT-CDO-ALLDAYEVENT',
  'X-MICROSOFT-MSNCALENDAR-ALLDAYEVENT',
  'X-FUNAMBOL-ALLDAY',
];

/** One component of an event, its master or an override, with its times read. */
export interface EventPart {
  component: Component;
  start: Time;
  length: Length;
  /** The time in the file, if `start` is a day only because a flag says so. */
  writtenStart?: Time;
}

export interface Override extends EventPart {
  /** Where the series put this instance. */
  slot: Time;
  /** The override has RANGE=THISANDFUTURE, so later instances follow it. */
  isRange: boolean;
}

export interface Series {
  item: IcalItem;
  /** Missing when someone was invited to single occurrences only. */
  master?: EventPart;
  /** The master's start, or the first override's slot. Slots are on its clock. */
  anchor: Time;
  rules: Recurrence[];
  /** EXRULE, which RFC 5545 withdrew and old files still hold. */
  exclusionRules: Recurrence[];
  added: Period[];
  excluded: Map<Moment, Time>;
  overrides: Map<Moment, Override>;
  repeats: boolean;
  /** The addresses of the calendar's owner, where the store knows them. */
  owner: string[];
}

/** The length between the model's times, whose all-day `end` is the last day included. */
export function lengthBetween(start: Moment, end: Moment): Length {
  if (isDay(start) && isDay(end)) return { days: daysBetween(start, end) + 1, ms: 0 };
  return { days: 0, ms: startOf(end) - startOf(start) };
}

/** The `end`, as the model has it, of an event with this start and length. */
export function endOfLength({ moment, wall, clock }: Time, length: Length): Moment {
  if (isDay(moment)) return addDays(moment, Math.max(Math.ceil(totalMs(length) / DAY), 1) - 1);
  const afterDays = length.days === 0 ? moment : startOf(clock.toMoment(wall + length.days * DAY));
  return Math.max(afterDays + length.ms, moment);
}

function readLength(component: Component, start: Time, document: Document): Length {
  const end = readTime(component, 'DTEND', document);
  if (!end) return lineOf(component, 'DURATION') ? parseLength(keywordOf(component, 'DURATION')) : { days: 0, ms: 0 };
  if (isDay(start.moment)) return { days: Math.ceil((end.wall - start.wall) / DAY), ms: 0 };
  const at = end.clock.kind === 'floating' || isDay(end.moment) ? start.clock.toMoment(end.wall) : end.moment;
  return { days: 0, ms: startOf(at) - start.moment };
}

/** Outlook writes an all-day event from midnight to midnight, in its author's zone or as UTC, and flags it. */
function asWholeDays({ component, start, length }: EventPart): EventPart | undefined {
  if (isDay(start.moment) || !ALL_DAY_FLAGS.some((name) => /^(TRUE|1)$/.test(keywordOf(component, name))))
    return undefined;
  const days = Math.round(totalMs(length) / DAY);
  const isMidnight = start.clock.kind === 'utc' || start.wall === midnight(start.wall);
  if (!isMidnight || Math.abs(totalMs(length) - days * DAY) > HOUR) return undefined;
  return { component, start: nearestDay(start), length: { days, ms: 0 }, writtenStart: start };
}

function nearestDay({ wall }: Time): Time {
  return timeAt(wall + DAY / 2, DATE);
}

/** Reads a time that names an instance, on the clock of the series' start. */
function slotOf(anchor: Time, master: EventPart | undefined, time: Time): Time {
  return master?.writtenStart && time.clock.kind === 'utc' ? nearestDay(time) : alignTo(anchor, time);
}

function rulesOf({ component, start, writtenStart }: EventPart, name: string): Recurrence[] {
  if (!writtenStart) return readRules(component, start, name);
  const shift = start.wall - writtenStart.wall;
  return readRules(component, writtenStart, name).map((rule) => ({
    ...rule,
    start,
    until: rule.until && rule.until + shift + HOUR,
  }));
}

function readPart(component: Component, document: Document, fallback?: Time): EventPart {
  const start = readTime(component, 'DTSTART', document) ?? fallback;
  if (!start) throw new Unreadable('it has no start');
  const length = readLength(component, start, document);
  return asWholeDays({ component, start, length }) ?? { component, start, length };
}

export function readSeries(item: IcalItem, owner: string[] = []): Series {
  checkLimits(item);
  const { document } = item;
  const main = item.components.find((component) => !isOverride(component));
  const master = main && readPart(main, document);
  let anchor = master?.start;
  const overrides = new Map<Moment, Override>();
  for (const component of item.components) {
    const line = lineOf(component, 'RECURRENCE-ID');
    if (!line) continue;
    const written = readTime(component, 'RECURRENCE-ID', document);
    if (!written) throw new Unreadable('its RECURRENCE-ID is empty');
    anchor ??= written;
    const slot = slotOf(anchor, master, written);
    const isRange = partsOf(line).parameters.RANGE?.toUpperCase() === 'THISANDFUTURE';
    const override = { ...readPart(component, document, slot), slot, isRange };
    const rival = overrides.get(slot.moment);
    if (!rival || sequenceOf(component) >= sequenceOf(rival.component)) overrides.set(slot.moment, override);
  }
  if (!anchor) throw new Unreadable('it is empty');

  const start = anchor;
  const listed = (name: string): Period[] =>
    main
      ? readTimes(main, name, document).map((time) => ({ ...slotOf(start, master, time), length: time.length }))
      : [];
  const rules = master ? rulesOf(master, 'RRULE') : [];
  const added = listed('RDATE');
  const repeats = rules.length + added.length + overrides.size > 0;
  const excluded = new Map(repeats ? listed('EXDATE').map((time) => [time.moment, time]) : []);
  const exclusionRules =
    master && repeats ? rulesOf(master, 'EXRULE').map((rule) => ({ ...rule, excludes: true })) : [];
  return { item, master, anchor, rules, exclusionRules, added, excluded, overrides, repeats, owner };
}
