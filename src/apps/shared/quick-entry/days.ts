/** Finds the days in a line, and tells those that are its date from those that belong to its title. */
import { MONTH_NAMES } from '../../../core/time/moment.ts';
import { type Draft, type Piece, TAKEN, words } from './draft.ts';
import { lengthIn, lengthPhrase } from './lengths.ts';
import {
  DATE,
  DAY,
  DIGITAL_TIME,
  endsClause,
  endsInDeterminer,
  endsInPreposition,
  MARKED_TIME,
  MONTH,
  NEAR_DAY,
  PART_OF_DAY,
  startsClause,
  startsWithVerb,
  TO,
  YEAR,
} from './vocabulary.ts';

/** "On" and "by" are the verb's in "Turn the heating on tomorrow" and "Stop by friday". */
const LEAD = `(?:(?:due|starting|starts|beginning):? (?:on |by |from )?|(?:on|over|at(?= the))(?! (?:${NEAR_DAY}|in|next|this) ?) |(?<!(?:stop|drop|swing|come) )by )`;
const END_OF_DAY = '(?:eod|cob|end of (?:the )?day)';
const SINGLE = words(
  `(?<lead>${LEAD})?(?:(?:${END_OF_DAY}|later|some ?time|(?<early>first thing)) (?:on )?)?(?<day>${DAY})(?: (?<part>${PART_OF_DAY})| (?<half>[ap]m)(?=$|,| ${TAKEN})| (?:by )?${END_OF_DAY})?`,
);
const CLOCK = `(?:${MARKED_TIME}|${DIGITAL_TIME})`;
const FROM = '(?:from |between |on )?';
const UNTIL = `(?:${TO}|(?<=between .*) and )`;
const SHORT_RANGES = [
  words(
    String.raw`${FROM}(?<month>${MONTH})\.? (?<first>${DATE})${UNTIL}(?<last>${DATE})(?! ${MONTH}\b)(?<year>${YEAR})`,
  ),
  words(
    String.raw`${FROM}(?<!\b${MONTH} )(?:the )?(?<first>${DATE})${UNTIL}(?:the )?(?<last>${DATE}) (?:of )?(?<month>${MONTH})(?! ${DATE}(?: |$))(?<year>${YEAR})`,
  ),
];
const LONG_RANGES = [
  words(`${FROM}(?<first>${DAY}),? (?:at )?(?<time>${CLOCK})${UNTIL}(?<last>${DAY}),? (?:at )?(?<endTime>${CLOCK})`),
  words(`${FROM}(?<time>${CLOCK}) (?:on )?(?<first>${DAY})${UNTIL}(?<endTime>${CLOCK}) (?:on )?(?<last>${DAY})`),
  words(`${FROM}(?<first>${DAY})${UNTIL}(?<last>${DAY})`),
];
/** The patterns for ranges are slow to compile, so they wait for a line that could hold one. */
const RANGE_SIGN = /[-–—]|\b(?:to|until|till?|through|thru|between)\b/i;

/** These need no preposition to be a date, wherever they stand. */
const SELF_EVIDENT = new RegExp(`^(?:${NEAR_DAY}|in .*|this .*|next .*|eo[dwmy]|.* (?:after|from) .*)$`);
const NAMED_DAY = /\b(?:black|good|cyber|ash|palm|easter|super|giving|taco|ruby|shrove|casual|usa|tgi) $/i;
const NUMBERED = /\b(?:chapter|part|page|step|episode|size|version|level|round|section|score|rated?|v) $/i;
const TOPIC = /\b(?:work|comment|focus|report|update|notes|feedback|up) $/i;
const ENDS_IN_TIME = new RegExp(`${CLOCK},? $`, 'i');

const SYNONYMS: [RegExp, string][] = [
  [/^(?:eod|(?:the )?end of (?:the |this )?day)$/, 'today'],
  [/^(?:eow|(?:the )?end of (?:the |this )?week)$/, 'friday'],
  [/^(?:the )?end of next week$/, 'friday next week'],
  [/^(?:eoy|(?:the )?end of (?:the |this )?year)$/, 'december 31'],
  [/^eom$/, 'end of month'],
  [/^the (?=end of)|['’]? time$/, ''],
  [/tom+or+ow|tmrw?|tmw/, 'tomorrow'],
  [/tonite/, 'tonight'],
  [/\bweds\b/, 'wed'],
];

/** A day as it was typed, in the words that `parseMoment` reads. */
export function dayPhrase(typed: string): string {
  const phrase = SYNONYMS.reduce((text, [pattern, synonym]) => text.replace(pattern, synonym), typed);
  const length = phrase.startsWith('in ') && lengthIn(phrase.slice(3));
  return length ? `in ${lengthPhrase(length)}` : phrase;
}

/** Whether the words are part of a name or an ordinary phrase, so that nobody would expect a date of them. */
function isNoDate({ text, before, after, groups: { lead, day = '' } }: Piece): boolean {
  const isAlone = endsClause(after) || (startsClause(before) && startsWithVerb(after));
  const [, first, second] = (/^(\d+)\/(\d+)$/.exec(day) ?? []).map(Number);
  if (first !== undefined && second !== undefined) {
    const isFraction = first < second && second <= 8 && !isAlone;
    const isNoDay = Math.min(first, second) > 12 || Math.max(first, second) > 31;
    return !lead && (isFraction || isNoDay || day === '24/7' || NUMBERED.test(before));
  }
  // "The 3rd floor", "sun cream", "in 80 Days", "The Day After Tomorrow".
  if (/^the \d+\w\w$/.test(day)) return !isAlone;
  if (/^(?:sat|sun|wed|mon)$/.test(day))
    return !isAlone || endsInDeterminer(before) || /\b(?:some|get|i) $/i.test(before) || /^S[AU][TN]$/.test(text);
  return NAMED_DAY.test(before) || (/[a-z]/.test(before) && /\d (?:Day|Minute|Year|Week)s\b|Day After/.test(text));
}

export function isCertainDay({ text, before, after, groups: { lead, day = '', part } }: Piece): boolean {
  if (lead) return endsClause(after) || !TOPIC.test(before);
  if (endsInPreposition(before)) return false;
  // "Tomorrow Never Dies".
  if (SELF_EVIDENT.test(day))
    return !(/^[A-Z]/.test(text) && /^(?: [A-Z][a-z]+){2}/.test(after) && !startsWithVerb(after));
  if (endsInDeterminer(before)) return false;
  if (day === 'sun' && !part && !startsClause(before))
    return /^,? (?:at |@ ?|from )?(?:\d|noon)/.test(after) || ENDS_IN_TIME.test(before);
  if (endsClause(after) || ENDS_IN_TIME.test(before)) return true;
  return startsClause(before) && (startsWithVerb(after) || (!/^[A-Z]/.test(text) && !/^\d+\/\d+$/.test(day)));
}

/** Everything that looks like one day. Its groups are `day` and `part`, as in "friday" and "evening". */
export function findDays(draft: Draft): Piece[] {
  return draft.find(SINGLE).filter((piece) => !isNoDate(piece));
}

/** Both ends are written alike, so the 16 of "4/5-4/16" shows that the first is 5 April. */
function inOneOrder({ first = '', last = '' }: Piece['groups']): Piece['groups'] {
  const ends = [first, last].flatMap((end) => (/^\d+\/\d+$/.test(end) ? [end.split('/').map(Number)] : []));
  const [monthAt, other] = [0, 1].filter((index) => ends.length === 2 && ends.every((end) => Number(end[index]) <= 12));
  if (monthAt === undefined || other !== undefined) return {};
  const [from, to] = ends.map((end) => `${MONTH_NAMES[Number(end[monthAt]) - 1]} ${end[1 - monthAt]}`);
  return { first: from, last: to };
}

/** A run of days. Its groups are `first` and `last`, with `time` and `endTime` if each day has one. */
export function findDayRange(draft: Draft): Piece | undefined {
  if (!RANGE_SIGN.test(draft.text)) return undefined;
  const isFree = ({ before }: Piece): boolean => !endsInPreposition(before);
  const short = SHORT_RANGES.flatMap((pattern) => draft.find(pattern)).find(isFree);
  if (!short) {
    const long = LONG_RANGES.flatMap((pattern) => draft.find(pattern)).find(isFree);
    return long && { ...long, groups: { ...long.groups, ...inOneOrder(long.groups) } };
  }
  const { month, first, last, year } = short.groups;
  return { ...short, groups: { first: `${month} ${first}`, last: `${month} ${last}${year}` } };
}
