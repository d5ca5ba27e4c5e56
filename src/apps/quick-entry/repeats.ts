/** Reads how a line repeats, as the `recurrence` argument. */
import { MONTH_NAMES, WEEKDAY_NAMES } from '../../core/time/moment.ts';
import type { Shift } from '../../core/time/shift.ts';
import type { RuleInput } from '../items/inputs.ts';
import { dayPhrase, findBareDays } from './days.ts';
import { type Draft, type Piece, TAKEN, words } from './draft.ts';
import { lengthIn } from './lengths.ts';
import {
  COUNT,
  countOf,
  endsClause,
  endsInDeterminer,
  endsInPreposition,
  LENGTH,
  MONTH,
  NAMED_DATE,
  ORDINAL,
  PART_OF_DAY,
  startsClause,
  startsWithVerb,
  TO,
  WEEKDAY,
} from './vocabulary.ts';

export interface Repeat {
  rule: RuleInput;
  /** The "morning" of "every morning". */
  part?: string;
  /** The day that it starts on, the day that it ends on, or how long it lasts. */
  from?: string;
  until?: string;
  length?: Shift;
}

const AND = '(?:,? (?:and|&) |, ?| ?[/+] ?)';
const listOf = (item: string, separator = AND): string => `${item}(?:${separator}${item})*`;

const EVERY = '(?:repeat(?:s|ing)? )?(?:every|each)';
const PLACES = ['first', 'second', 'third', 'fourth', 'fifth'];
const PLACE = `(?:${PLACES.join('|')}|last|${ORDINAL})`;
const STEP = `(?:(?<step>other|${COUNT}|second|third|${ORDINAL}) )?`;
const GROUP = '(?:week ?day|work(?:ing)? ?day|business day|weekend)';
const WEEKDAYS = listOf(`(?:${WEEKDAY}${TO}${WEEKDAY}|${WEEKDAY}s?|${GROUP}s?)`, `(?:${AND}| )`);
/** As in "1st and 15th", "last day" and "first and third Monday". */
const MONTH_DAYS = `(?:${listOf(`(?:the )?${PLACE}`)}(?: (?:${WEEKDAY}|${GROUP}|day))?|(?:the )?(?:end|start|beginning))`;
const PART = `(?: (?<part>${PART_OF_DAY})s?)?`;

const ADVERBS: Record<string, string> = {
  daily: 'day',
  everyday: 'day',
  nightly: 'night',
  weekly: 'week',
  biweekly: 'fortnight',
  'bi-weekly': 'fortnight',
  fortnightly: 'fortnight',
  monthly: 'month',
  quarterly: 'quarter',
  yearly: 'year',
  annually: 'year',
};
const UNITS: Record<string, [RuleInput['frequency'], number]> = {
  week: ['weekly', 1],
  wk: ['weekly', 1],
  fortnight: ['weekly', 2],
  month: ['monthly', 1],
  mo: ['monthly', 1],
  quarter: ['monthly', 3],
  year: ['yearly', 1],
  yr: ['yearly', 1],
};
export const ADVERB = `(?:${Object.keys(ADVERBS).join('|')})`;
export const PLURAL_DAY = '(?:(?:mon|tues|wednes|thurs|fri|satur|sun|week)days|weekends)';

/** The first that matches is taken. A day that one leaves, as in "every March 15", is then read as the start. */
const FORMS = [
  `(?:on |at |by )?(?<monthDays>${MONTH_DAYS}) (?:of )?(?:every|each) ${STEP}(?<unit>month)s?`,
  `${EVERY} (?<monthDays>${PLACE} ${WEEKDAY}) (?:of|in) (?<month>${MONTH})`,
  `${EVERY}(?= (?<yearly>${NAMED_DATE}))`,
  `(?:${EVERY} |once (?:an? |per |every ))${STEP}(?<unit>day|${PART_OF_DAY}|${Object.keys(UNITS).join('|')})s?`,
  `${EVERY} (?<monthDays>${MONTH_DAYS}) of (?:the |each |every )?month`,
  `(?<bare>${EVERY}) (?<monthDays>${MONTH_DAYS})`,
  `(?:${EVERY} ${STEP}|(?:on )?(?<alternate>alternate) )(?<weekdays>${WEEKDAYS})${PART}`,
  `(?<loose>repeat(?:s|ing)? |)(?<adverb>${ADVERB})`,
  `(?<loose>on |)(?=${PLURAL_DAY}|\\w+ ${PART_OF_DAY}s)(?<weekdays>${WEEKDAYS})${PART}`,
  `(?<loose>on |)(?<weekdays>${WEEKDAY}(?:/${WEEKDAY})+)${PART}`,
].map(words);
/** "Mon-fri" is a repeat too, unless it can be the days of one all-day event. */
const WORKING_WEEK = words(`(?<loose>on |)(?<weekdays>mon(?:day)?${TO}fri(?:day)?)${PART}`);
/** The forms are slow to compile, so they wait for a line that could hold one. */
const REPEAT_SIGN = new RegExp(
  `\\b(?:every|each|once|alternate|${ADVERB}|${PLURAL_DAY}|${PART_OF_DAY}s|fri(?:day)?(?<=mon.*)|${WEEKDAY}/${WEEKDAY})\\b`,
  'i',
);

/** The days of a repeat may stand apart from it, as in "every week at 9am on Tuesday and Friday". */
const ON_WEEKDAYS = words(
  `(?:on |(?<=${TAKEN},? ))(?<weekdays>${WEEKDAYS})(?!,? (?:${NAMED_DATE}|the ${ORDINAL}))${PART}`,
);
const ON_MONTH_DAYS = words(`on (?<monthDays>${MONTH_DAYS})(?! (?:of )?${MONTH}\\b)(?: of the month)?`);
const EXCEPT = words(`(?:except|but not|excluding)(?: on| for)? (?<weekdays>${WEEKDAYS})`);
const WHOLE_MONTH = words(`(?<day>${MONTH}(?: \\d{4})?)`);
const STARTING = /\b(?:start(?:ing|s)?|beginning|from|as of|effective)(?: on| from| in)? $/i;
const ENDING = new RegExp(`\\b(?:until|till?|through|thru|end(?:ing|s)(?: on| in)?|(?<=${TAKEN} )to) $`, 'i');
const DURING = words(`(?:in|during|for) (?<month>${MONTH})|(?:for )?(?<day>(?:this|next) (?:week|month))`);
const LASTING = words(`for (?:the next )?(?<length>${LENGTH})`);
const TIMES = words(
  `(?:for )?(?<count>${COUNT}) (?:times|occurrences)(?! (?:a|per) )|for (?<sessions>${COUNT}) (?:sessions|lessons|classes)|(?<=${TAKEN},? )x(?<multiple>\\d+)`,
);

function weekdaysIn(text: string): string[] {
  const indexOf = (name: string): number =>
    WEEKDAY_NAMES.findIndex((each) => name.startsWith(each.slice(0, 3).toLowerCase()));
  const spelled = text.replace(/weekend/g, 'sat-sun').replace(new RegExp(GROUP, 'g'), 'mon-fri');
  return [...spelled.matchAll(new RegExp(`(${WEEKDAY})(?:${TO}(${WEEKDAY}))?`, 'g'))].flatMap(
    ([, first = '', last = first]) =>
      Array.from(
        { length: ((indexOf(last) - indexOf(first) + 7) % 7) + 1 },
        (_, step) => WEEKDAY_NAMES[(indexOf(first) + step) % 7] ?? '',
      ),
  );
}

function placeOf(word: string): number {
  if (word === 'last' || word === 'end') return -1;
  return word === 'start' || word === 'beginning' ? 1 : PLACES.indexOf(word) + 1 || countOf(word);
}

function monthDaysIn(text: string): Pick<RuleInput, 'daysOfWeek' | 'daysOfMonth'> {
  const places = text.match(new RegExp(`\\b(?:${PLACE}|end|start|beginning)\\b`, 'g')) ?? [];
  const [day] = new RegExp(`\\b(?:${GROUP}|${WEEKDAY})$`).exec(text) ?? [];
  if (!day) return { daysOfMonth: places.map(placeOf) };
  const [name, ...others] = weekdaysIn(day);
  return { daysOfWeek: places.map((place) => `${place} ${others.length > 0 ? 'business day' : name}`) };
}

function repeatOf({ groups }: Piece): Repeat {
  const { step, alternate, adverb = '', weekdays, monthDays, month, yearly } = groups;
  const unit = groups.unit ?? ADVERBS[adverb] ?? (month || yearly ? 'year' : monthDays ? 'month' : 'week');
  const [frequency, size] = UNITS[unit] ?? ['daily', 1];
  const interval = size * (step === 'other' || alternate ? 2 : step ? placeOf(step) : 1);
  const monthNumber = month && MONTH_NAMES.findIndex((name) => name.startsWith(month)) + 1;
  const rule: RuleInput = {
    frequency,
    ...(interval !== 1 && { interval }),
    ...(weekdays && { daysOfWeek: weekdaysIn(weekdays) }),
    ...(monthDays && monthDaysIn(monthDays)),
    ...(monthNumber && { monthsOfYear: [monthNumber] }),
  };
  return { rule, part: groups.part ?? new RegExp(PART_OF_DAY).exec(unit)?.[0] };
}

/** As in "biweekly tuesday 5pm", and not as in "weekly Friday update". */
function isBeforeDay(draft: Draft, { index, text }: Piece): boolean {
  const day = findBareDays(draft).find((each) => each.index === index + text.length + 1);
  return day !== undefined && (endsClause(day.after) || /^[-–—]/.test(day.after));
}

/** Without "every", the words may only describe something: "Write weekly report", "Tuesdays with Morrie". */
function isCertain(draft: Draft, piece: Piece): boolean {
  const { text, before, after } = piece;
  const { loose, bare, step, weekdays, monthDays } = piece.groups;
  // "Every 3 weekdays" has no rule, and "every second" or "every first draft" is no day of the month.
  if (step && step !== 'other' && new RegExp(GROUP).test(weekdays ?? '')) return false;
  if (bare && monthDays && !monthDays.includes(' '))
    return /\d/.test(monthDays) && (endsClause(after) || startsWithVerb(after));
  // "Buy Every Day Carry knife", "Get each day labelled".
  if (!startsClause(before) && !endsClause(after) && /^(?:each|Every [A-Z])/.test(text))
    return isBeforeDay(draft, piece);
  if (loose !== '') return true;
  if (/\b(?:twice|times|\dx) $/i.test(before)) return false;
  if (endsInPreposition(before) || endsInDeterminer(before) || /^ with [A-Z]\w+$/.test(after)) return false;
  return startsClause(before)
    ? endsClause(after) || startsWithVerb(after)
    : endsClause(after) || isBeforeDay(draft, piece);
}

export function takeRepeat(draft: Draft, maySpanDays: boolean): Repeat | undefined {
  if (!REPEAT_SIGN.test(draft.text)) return undefined;
  for (const form of maySpanDays ? FORMS : [...FORMS, WORKING_WEEK]) {
    const piece = draft.takeFirst(form, (each) => isCertain(draft, each));
    if (piece) return withDays(draft, withBounds(draft, repeatOf(piece)));
  }
  return undefined;
}

function withDays(draft: Draft, repeat: Repeat): Repeat {
  const { rule } = repeat;
  const hasDays = rule.daysOfWeek ?? rule.daysOfMonth;
  if (!hasDays && rule.frequency === 'monthly') {
    const days = draft.takeFirst(ON_MONTH_DAYS, ({ after }) => endsClause(after) || startsWithVerb(after));
    return { ...repeat, rule: { ...rule, ...(days && monthDaysIn(days.groups.monthDays ?? '')) } };
  }
  const isEveryDay = rule.frequency === 'daily' && !rule.interval;
  if (!isEveryDay && rule.frequency !== 'weekly') return repeat;
  const left = weekdaysIn((isEveryDay || hasDays ? draft.takeFirst(EXCEPT)?.groups.weekdays : '') ?? '');
  const { weekdays, part = repeat.part } = (!hasDays && draft.takeFirst(ON_WEEKDAYS)?.groups) || {};
  if (!weekdays && left.length === 0) return repeat;
  const days = weekdays ? weekdaysIn(weekdays) : (rule.daysOfWeek ?? WEEKDAY_NAMES);
  const daysOfWeek = days.filter((day) => !left.includes(String(day)));
  return { ...repeat, part, rule: { ...rule, frequency: 'weekly', daysOfWeek } };
}

function takeBound(draft: Draft, lead: RegExp): string | undefined {
  const day = [...findBareDays(draft), ...draft.find(WHOLE_MONTH)].find(({ before }) => lead.test(before));
  return day && draft.take(draft.widen(day, lead)).groups.day;
}

function withBounds(draft: Draft, repeat: Repeat): Repeat {
  let [from, until] = [STARTING, ENDING].map((lead) => takeBound(draft, lead));
  const during = from || until ? undefined : draft.takeFirst(DURING, ({ after }) => endsClause(after))?.groups;
  if (during) from = until = during.month ?? during.day;
  // "For 30 minutes" is the length of each occurrence.
  const lasting = draft.takeFirst(LASTING, ({ groups }) => lengthIn(groups.length ?? '')?.elapsed === 0);
  const { count, sessions, multiple } = draft.takeFirst(TIMES, ({ before }) => before.includes(TAKEN))?.groups ?? {};
  const times = count ?? sessions ?? multiple;
  return {
    ...repeat,
    rule: { ...repeat.rule, ...(times && { occurrenceCount: countOf(times) }) },
    from: from && dayPhrase(from),
    until: until && dayPhrase(until),
    length: lasting && lengthIn(lasting.groups.length ?? ''),
  };
}
