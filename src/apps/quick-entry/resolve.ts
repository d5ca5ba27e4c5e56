/** Works out the dates of a schedule, with the readers that every date argument and repeat rule goes through. */
import { quote } from '../../core/errors.ts';
import {
  addDays,
  type Day,
  dayOf,
  daysBetween,
  isDay,
  type Moment,
  startOf,
  weekdayOf,
} from '../../core/time/moment.ts';
import { type DateContext, type DateOptions, parseMoment } from '../../core/time/parse.ts';
import { shifted } from '../../core/time/shift.ts';
import { stretchOf } from '../../core/time/stretches.ts';
import type { RuleInput } from '../items/inputs.ts';
import { UnreadSchedule } from './draft.ts';
import { halfBefore, isOpen, usualHalf } from './half-of-day.ts';
import type { Repeat } from './repeats.ts';
import type { Schedule } from './schedule.ts';
import { MONTH } from './vocabulary.ts';

export interface Dates {
  start: Moment;
  end?: Moment;
  recurrence?: RuleInput;
}

export interface ResolveContext extends DateContext {
  isEvent: boolean;
  title: string;
}

/** What the readers call the phrase in their messages. */
export const ARGUMENT = 'The date';
const STRETCH = new RegExp(`^(?:(?:this|next|the) (?:week|weekend|month|year)|${MONTH}(?: \\d{4})?)$`);
const CALENDAR_DATE = new RegExp(`\\b${MONTH}\\b|\\d[./-]\\d`);

function read(phrase: string, context: DateContext, options: DateOptions = {}): Promise<Moment> {
  return parseMoment(ARGUMENT, phrase, context, { forWrite: true, ...options });
}

function quietly({ now }: DateContext): DateContext {
  return { now, warn() {} };
}

/** The days of a phrase such as "next week" that are still to come. A week is taken to start on its Monday. */
export async function daysOfStretch(phrase: string, context: DateContext, after?: Day): Promise<Day[] | undefined> {
  const today = dayOf(context.now);
  const stretch = STRETCH.test(phrase) && (await stretchOf(ARGUMENT, phrase, context, { after: after ?? today }));
  if (!stretch) return undefined;
  const [first, last] = stretch;
  const start =
    phrase.endsWith('week') && daysBetween(first, last) === 6 ? addDays(first, (9 - weekdayOf(first)) % 7) : first;
  return [daysBetween(today, start) < 0 ? today : start, last];
}

/** The start's time, with am or pm where the end or an event's usual hours settle it. */
function startTime({ day, part, time, endTime }: Schedule, context: ResolveContext): string | undefined {
  if (!time || !isOpen(time) || part || /tonight|^this \w+(?:ing|noon)$/.test(day ?? '')) return time;
  const fixed = endTime && halfBefore(time, endTime);
  const usual = !fixed && context.isEvent ? usualHalf(time, endTime, context.title) : undefined;
  if (usual) context.warn(`${quote(time)} has no am or pm; it was read as ${time}${usual}.`);
  return time + (fixed || usual || '');
}

function phraseOf(day: string | undefined, { part, time, zone }: Schedule): string {
  return [day, part, time && (/^\d+$/.test(time) ? `at ${time}` : time), zone].filter(Boolean).join(' ');
}

/** The end settles the year of the start, so that "March 8-12" may be under way and "May 2-5 2030" is all in 2030. */
async function daysOfRange(first: string, last: string, context: DateContext): Promise<Day[]> {
  if (CALENDAR_DATE.test(first) && CALENDAR_DATE.test(last) && !/\d{4}/.test(first)) {
    const end = dayOf(await read(last, context));
    const start = dayOf(
      await read(first, quietly({ ...context, now: startOf(end) }), { forWrite: false, isPast: true }),
    );
    if (daysBetween(start, end) > 300) throw new UnreadSchedule(`${quote(last)} is before ${quote(first)}.`);
    return [start, end];
  }
  const start = dayOf(await read(first, context));
  return [start, dayOf(await read(last, quietly(context), { after: start }))];
}

/** In "daily March 15-19" the days bound the series. In "March 15-19 every year" they are each occurrence. */
function isBoundedByDays(repeat: Repeat | undefined): boolean {
  return repeat?.rule.frequency === 'daily' || repeat?.rule.frequency === 'weekly';
}

/** The first day, as a phrase, and the last if there are several. An event's "next week" is Monday to Friday. */
async function daysOf(
  { day, lastDay, time, repeat }: Schedule,
  context: ResolveContext,
): Promise<(string | undefined)[]> {
  if (!day) return [];
  if (lastDay && !context.isEvent && !isBoundedByDays(repeat))
    throw new UnreadSchedule('a run of days is only for an event, so add --event.');
  if (lastDay) return daysOfRange(day, lastDay, context);
  const stretch = await daysOfStretch(day, context);
  if (!stretch) return [day];
  if (repeat) return stretch.slice(0, 1);
  if (context.isEvent && (time || !day.includes('week')))
    throw new UnreadSchedule(`${quote(day)} is a stretch of time. Name the day, or the first and the last.`);
  if (context.isEvent && day.endsWith('weekend')) return stretch;
  const [first = day] = stretch;
  const days = context.isEvent ? [first, addDays(first, (13 - weekdayOf(first)) % 7)] : [first];
  context.warn(`${quote(day)} names no exact day; it was read as ${days.join(' to ')}.`);
  return days;
}

/** The day of the first occurrence, from the day of `start` on. */
async function firstOccurrence(rule: RuleInput, start: Moment, context: DateContext): Promise<Day> {
  const day = dayOf(start);
  if (!(rule.daysOfWeek ?? rule.daysOfMonth)) return day;
  const { daysToFirstFit, toRules } = await import('../items/rules/parse.ts');
  const rules = await toRules({ recurrence: rule }, undefined, day, quietly(context));
  return addDays(day, daysToFirstFit(rules ?? [], day, quietly(context)));
}

async function ruleOf({ rule, until, length }: Repeat, first: Day, context: DateContext): Promise<RuleInput> {
  if (length) return { ...rule, endDate: addDays(dayOf(shifted(first, length)), -1) };
  if (!until) return rule;
  const last = (await daysOfStretch(until, context, first))?.[1];
  return { ...rule, endDate: last ?? dayOf(await read(until, context, { after: first })) };
}

async function endOf(
  schedule: Schedule,
  start: Moment,
  lastDay: string | undefined,
  context: DateContext,
): Promise<Moment | undefined> {
  const { endTime, zone, length } = schedule;
  if (endTime) {
    const times = isOpen(endTime) ? [`${endTime}am`, `${endTime}pm`] : [endTime];
    const phrases = times.map((time) => phraseOf(lastDay, { time, zone }));
    const ends = await Promise.all(phrases.map((each) => read(each, quietly(context), { after: startOf(start) + 1 })));
    return lastDay ? ends.at(-1) : Math.min(...ends.map((end) => startOf(end)));
  }
  if (lastDay && !isDay(start)) throw new UnreadSchedule('a run of days needs a time for its end too, or no time.');
  if (!length) return lastDay;
  if (!isDay(start)) return shifted(start, length);
  if (length.elapsed) throw new UnreadSchedule('it has a length, but no time to start at.');
  return addDays(dayOf(shifted(start, length)), -1);
}

/** Gives `undefined` for a schedule that says nothing. */
export async function resolveSchedule(given: Schedule, context: ResolveContext): Promise<Dates | undefined> {
  const { repeat } = given;
  if (!(given.day ?? given.time ?? given.part ?? repeat)) return undefined;
  const schedule = { ...given, time: startTime(given, context) };
  const [day, last] = await daysOf(schedule, context);
  const [lastDay, until] = isBoundedByDays(repeat) ? [undefined, last ?? repeat?.until] : [last, repeat?.until];
  let phrase = phraseOf(day, schedule);
  if (repeat) {
    const earliest = await read(phrase || 'today', quietly(context));
    phrase = phraseOf(await firstOccurrence(repeat.rule, earliest, context), schedule);
  }
  const start = await read(phrase, context, { isForSeries: Boolean(repeat) });
  if (!context.isEvent && dayOf(start) < dayOf(context.now))
    throw new UnreadSchedule(`${quote(phrase)} is in the past.`);
  return {
    start,
    end: context.isEvent ? await endOf(schedule, start, lastDay, context) : undefined,
    recurrence: repeat && (await ruleOf({ ...repeat, until }, dayOf(start), context)),
  };
}
