/** The day in a phrase. chrono finds the fields; which week or year is meant is decided here. */
import { casual, GB, type ParsedResult } from 'chrono-node/en';
import { addDays, type Day, daysBetween, wallDay, weekdayOf } from '../moment.ts';
import { weekStartOf } from '../week.ts';
import { UnreadablePhrase } from './unreadable.ts';

export interface DayReading {
  days: Day[];
  /** The doubt to warn of, where a convention chose between readings. */
  doubt?: string;
}

interface DayContext {
  today: Day;
  /** For an end: the day of its start. */
  from?: Day;
  forWrite: boolean;
  /** The day is one on which something has happened. */
  isPast?: boolean;
  /** The phrase's time of day has passed today. */
  isOver: boolean;
}

const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];
const WEEKDAY = String.raw`(sun|mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?)(?:day)?\.?`;
const WEEKDAY_ALONE = new RegExp(`^(?:(this|next|last|(?:this |the )?coming)( week(?: on)?)? )?${WEEKDAY}$`);
const WEEKDAY_OF_WEEK = new RegExp(`^(${WEEKDAY}) (?:of )?((?:this|next|last) week)$`);
const WEEKDAY_AND_DATE = new RegExp(`^${WEEKDAY} (?=.*\\d)(.+)$`);
const OFFSET = /^(.*?(?:day|week|month|year)s?) (after|before|from) (.+)$/;
const MONTH_EDGE = /^(?:the )?(first|last) (?:(business |working |work ?|week)day(?: of (.+))?|day of (.+))$/;
const STRETCH = /^(?:(?:the )?end of )?(?:the |this |next |last )?week(?:end)?$|^(?:this|next|last) (?:month|year)$/;
/** chrono passes over these words, and would answer with part of what was meant. */
const NOT_ONE_DAY =
  /\b(?:few|several|couple|within|for|about|around|(?:next|past|last) (?:\d+|[a-z]+ (?:hour|day|week|month|quarter|year)s))\b/;
/** The commonest phrases are read without chrono, whose first parse compiles all its patterns. */
const NEAR_DAYS = ['yesterday', 'today', 'tomorrow'];
const CLOCK_UNIT = /(?:\b|\d)(?:h|hrs?|hours?|m|mins?|minutes?|s|secs?|seconds?)\b/;
const LONGEST_MS = Date.UTC(2201, 0) - Date.UTC(1900, 0);
const LEAP_YEAR = '2028-02-01';

/** chrono computes in the process's zone, so it is given a date whose local fields are the ones wanted. */
function parseWhole(text: string, day: Day, parser = casual, hour = 12): ParsedResult | undefined {
  const [result] = parser.parse(text, new Date(`${day}T${hour}:00`));
  return result?.text === text ? result : undefined;
}

type Fields = ParsedResult['start'];

function wallOfFields(fields: Fields): number {
  const field = (name: Parameters<Fields['get']>[0]): number => fields.get(name) ?? 0;
  return Date.UTC(field('year'), field('month') - 1, field('day'), field('hour'), field('minute'), field('second'));
}

/**
 * The real time that "now" or "in 2 hours" adds, whatever the clocks do. It must be the same from any starting point.
 */
export function elapsedBy(text: string): number | undefined {
  if (/^(?:right )?now$/.test(text)) return 0;
  if (!CLOCK_UNIT.test(text) || NOT_ONE_DAY.test(text)) return undefined;
  const from = (day: Day, hour: number): number | undefined => {
    const result = parseWhole(text, day, casual, hour);
    if (!result?.start.tags().has('result/relativeDateAndTime') || result.end) return undefined;
    return wallOfFields(result.start) - Date.parse(`${day}T${hour}:00Z`);
  };
  const elapsed = from('2001-01-01', 10);
  if (elapsed !== undefined && Math.abs(elapsed) > LONGEST_MS) throw UnreadablePhrase.outOfRange();
  return elapsed !== undefined && elapsed === from('2001-02-01', 11) ? elapsed : undefined;
}

function weekdayNumber(name: string): number {
  return WEEKDAYS.indexOf(name.slice(0, 3)) + 1;
}

/** "Next Friday" is the Friday of next week. Some people mean the first to come. */
function readWeekday([, which, week, name = '']: RegExpExecArray, context: DayContext): DayReading {
  const { today, from, forWrite, isPast, isOver } = context;
  const weekday = weekdayNumber(name);
  const onOrAfter = (day: Day): Day => addDays(day, (weekday - weekdayOf(day) + 7) % 7);
  const thisWeek = onOrAfter(weekStartOf(today));
  const chosen = (day: Day, other: Day): DayReading => ({
    days: [day],
    doubt: day === other ? undefined : `could also mean ${other}`,
  });
  if (week) return { days: [addDays(thisWeek, which === 'last' ? -7 : which === 'this' ? 0 : 7)] };
  if (which === 'next') return chosen(addDays(thisWeek, 7), onOrAfter(addDays(today, 1)));
  if (which === 'last') return chosen(onOrAfter(addDays(today, -7)), addDays(thisWeek, -7));
  const latest = onOrAfter(addDays(today, -6));
  if (which === 'this') return chosen(isPast ? latest : onOrAfter(today), thisWeek);
  if (which) return { days: [onOrAfter(addDays(today, 1))] };
  // From "November" to "Friday" runs to the Friday just gone, and not to the first one in November.
  if (from) return isPast && latest > from ? chosen(latest, onOrAfter(from)) : { days: [onOrAfter(from)] };
  if (isPast) return chosen(latest, onOrAfter(addDays(today, -7)));
  const [first, later] = [onOrAfter(today), onOrAfter(addDays(today, 1))];
  return forWrite && isOver ? chosen(later, first) : chosen(first, later);
}

function realDay(year: number, month: number, day: number): Day[] {
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCDate() === day ? [wallDay(date.getTime())] : [];
}

/** Of the days that fit, an end takes the first from its start, a write the next, and a read the nearest or last. */
function choose(candidates: Day[], { today, from, forWrite, isPast }: DayContext): Day[] {
  if (from || forWrite) return candidates.filter((day) => day >= (from ?? today)).slice(0, 1);
  if (isPast) return candidates.filter((day) => day <= today).slice(-1);
  const distance = (day: Day): number => Math.abs(daysBetween(today, day));
  return candidates.toSorted((a, b) => distance(a) - distance(b)).slice(0, 1);
}

/** The numbers from `-reach` to `reach`. */
function stepsEachWay(reach: number): number[] {
  return Array.from({ length: 2 * reach + 1 }, (_, index) => index - reach);
}

function daysOf({ start, end, text }: ParsedResult, context: DayContext): Day[] {
  const { today, from = today } = context;
  const wall = wallOfFields(start);
  if (!(wall >= Date.UTC(1900, 0) && wall < Date.UTC(2201, 0))) throw UnreadablePhrase.outOfRange();
  if (end) throw UnreadablePhrase.stretch();
  if (start.isCertain('hour') || start.isCertain('timezoneOffset')) throw new UnreadablePhrase();
  const day = wallDay(wall);
  const [month, date] = [Number(start.get('month')), Number(start.get('day'))];
  if (start.tags().has('result/relativeDate')) {
    // A month from 31 January runs over into March.
    return start.isCertain('day') || day.slice(8) === today.slice(8) ? [day] : [addDays(day, -date), day];
  }
  if (!start.isCertain('day')) throw start.isCertain('month') ? UnreadablePhrase.stretch() : new UnreadablePhrase();
  // The 17 of "March 10 17" is as likely an hour as a year.
  if (/[a-z].* \d\d$/.test(text) && start.isCertain('year') && day.slice(0, 4) < today.slice(0, 4))
    throw new UnreadablePhrase('ends in a number that could be an hour or a year. Write 17:00, or the year in full.');
  if (start.isCertain('year')) return [day];
  const years = stepsEachWay(8).map((step) => Number(from.slice(0, 4)) + step);
  const isLastDay = start.tags().has('refiner/ENEndOfPeriodRefiner');
  return choose(
    years.flatMap((year) => (isLastDay ? wallDay(Date.UTC(year, month, 0)) : realDay(year, month, date))),
    context,
  );
}

function readDate(text: string, context: DayContext): DayReading {
  const { today, from } = context;
  const [year = 0, month = 0] = (from ?? today).split('-').map(Number);
  const yearFirst = /^(\d{4})([./-])(\d\d?)\2(\d\d?)$/.exec(text);
  if (yearFirst) {
    const [, fullYear, , monthNumber, date] = yearFirst.map(Number);
    const days = monthNumber && monthNumber <= 12 ? realDay(Number(fullYear), monthNumber, Number(date)) : [];
    if (days.length === 0 || text.startsWith('0')) throw new UnreadablePhrase('is not a real date or time.');
    return { days };
  }
  const ordinal = /^(\d\d?)(?:st|nd|rd|th)$/.exec(text);
  if (ordinal) {
    const candidates = stepsEachWay(2).flatMap((step) => realDay(year, month + step, Number(ordinal[1])));
    return { days: choose(candidates, context), doubt: 'names no month' };
  }
  const parsers = /^[\d./ -]+$/.test(text) ? [casual, GB] : [casual];
  // chrono knows 29 February only in a leap year.
  const reference = /^(?:feb\w* 29\w*|29\w* (?:of )?feb\w*|0?2\/29|29\/0?2)$/.test(text) ? LEAP_YEAR : today;
  const results = parsers.flatMap((parser) => parseWhole(text, reference, parser) ?? []);
  const days = results.flatMap((result) => daysOf(result, context));
  const isRelative = results.some(({ start }) => start.tags().has('result/relativeDate'));
  const isYearGuessed = !isRelative && !/\d{4}/.test(text) && /\d|^end of/.test(text);
  const isThisYear = days.every((day) => day.startsWith(String(year)));
  return { days, doubt: isYearGuessed && !isThisYear ? 'does not give the year in full' : undefined };
}

/** "A week from Friday": the day that it counts from follows the rules here, not chrono's. */
function readOffset([, length = '', direction, base = '']: RegExpExecArray, context: DayContext): DayReading {
  const { days, doubt } = readDay(base === 'now' ? 'today' : base, context);
  const counted = length.replace(/^(?:the )?(?=day|week)/, 'a ');
  const step = direction === 'before' ? `${counted} ago` : `in ${counted}`;
  return { days: days.flatMap((today) => readDate(step, { ...context, today }).days), doubt };
}

/** Reads a phrase such as "the last business day of March". */
function readMonthEdge([, edge, business, ...months]: RegExpExecArray, context: DayContext): DayReading {
  const { days, doubt } = readDate(`end of ${months.find(Boolean) ?? 'the month'}`, context);
  const edgeOf = (last: Day): Day => {
    if (!addDays(last, 1).endsWith('-01')) throw new UnreadablePhrase();
    let day = edge === 'first' ? `${last.slice(0, 8)}01` : last;
    while (business && [1, 7].includes(weekdayOf(day))) day = addDays(day, edge === 'first' ? 1 : -1);
    return day;
  };
  return { days: days.map(edgeOf), doubt: business ? 'takes no account of public holidays' : doubt };
}

export function readDay(phrase: string, context: DayContext): DayReading {
  const text = phrase.replace(WEEKDAY_OF_WEEK, '$3 $1').replace(/\bthe (?=\d)/, '');
  if (NEAR_DAYS.includes(text)) return { days: [addDays(context.today, NEAR_DAYS.indexOf(text) - 1)] };
  const edge = MONTH_EDGE.exec(text);
  if (edge) return readMonthEdge(edge, context);
  const offset = OFFSET.exec(text);
  if (offset && !NOT_ONE_DAY.test(text)) return readOffset(offset, context);
  const weekday = WEEKDAY_ALONE.exec(text);
  if (weekday) return readWeekday(weekday, context);
  if (STRETCH.test(text)) throw UnreadablePhrase.stretch();
  if (NOT_ONE_DAY.test(text)) throw new UnreadablePhrase();
  const [, name, date] = WEEKDAY_AND_DATE.exec(text) ?? [];
  if (!name || !date) return readDate(text, context);

  const { days, doubt } = readDate(date, context);
  const agreeing = days.filter((day) => weekdayOf(day) === weekdayNumber(name));
  const [first] = days;
  if (agreeing.length > 0 || !first) return { days: agreeing, doubt };
  const nearest = addDays(first, ((weekdayNumber(name) - weekdayOf(first) + 10) % 7) - 3);
  throw UnreadablePhrase.ambiguous([`${first} (by the date)`, `${nearest} (by the weekday)`]);
}
