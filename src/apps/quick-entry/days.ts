/** Finds the days in a line, and tells those that are its date from those that belong to its title. */
import { type Draft, type Piece, TAKEN, WORD_END, WORD_START } from './draft.ts';
import { lengthIn, lengthPhrase } from './lengths.ts';
import {
  CLOCK,
  DAY,
  endsClause,
  endsInDeterminer,
  endsInPreposition,
  MONTH,
  NEAR_DAY,
  NUMBERED,
  PART_OF_DAY,
  startsClause,
  startsWithVerb,
  WEEKDAY,
} from './vocabulary.ts';

/** "By" is the verb's in "Stop by friday". */
const LEAD = '(?:(?:due|starting|starts|beginning):? (?:on |by |from )?|on |over |(?<!(?:stop|drop|swing|come) )by )';
const END_OF_DAY = '(?:eod|cob|end of (?:the )?day)';
/** This pattern is slow to compile, so it is the only one that holds `DAY`. A dash may join two days of a range. */
const BARE_DAY = new RegExp(`(?:${WORD_START}|(?<=[-–—]))(?<day>${DAY})(?:${WORD_END}|(?=[-–—]))`, 'gi');
/** A word that every day has. */
const DAY_SIGN = new RegExp(
  String.raw`(?<![a-z])(?:${MONTH}|${WEEKDAY}|${NEAR_DAY}|in|this|next|end|now|month|year|weekend|eo[dwmy])(?![a-z])|\d(?:[./]\d|st|nd|rd|th)|\d-\d+-\d`,
  'i',
);
const BEFORE_DAY = new RegExp(
  `${WORD_START}(?<lead>${LEAD})?(?:(?:${END_OF_DAY}|later|some ?time|(?<early>first thing)) (?:on )?)?$`,
  'i',
);
const AFTER_DAY = new RegExp(
  `^ (?:(?<part>${PART_OF_DAY})|(?<half>[ap]m)(?=$|,| ${TAKEN})|(?:by )?${END_OF_DAY})${WORD_END}`,
  'i',
);

/** These need no preposition to be a date, wherever they stand. */
const SELF_EVIDENT = new RegExp(`^(?:${NEAR_DAY}|in .*|this .*|next .*|eo[dwmy]|.* (?:after|from) .*)$`);
const TAKES_NO_ON = new RegExp(`^(?:${NEAR_DAY}|in |next |this )`, 'i');
const NAMED_DAY = /\b(?:black|good|cyber|ash|palm|easter|super|giving|taco|ruby|shrove|casual|usa|tgi) $/i;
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

/** Every day in the line, with none of the words around it. */
export function findBareDays(draft: Draft): Piece[] {
  return DAY_SIGN.test(draft.text) ? draft.find(BARE_DAY) : [];
}

/** "On" is the verb's in "Turn the heating on tomorrow", and "at" leads only the likes of "the weekend". */
function leadOf({ text, before }: Piece): RegExp {
  if (/ on $/i.test(before) && TAKES_NO_ON.test(text)) return /$/;
  return /\bat $/i.test(before) && /^the (?:end|weekend)/i.test(text) ? /(?<lead>at) $/i : BEFORE_DAY;
}

/** Everything that looks like one day. Its groups are `day` and `part`, as in "friday" and "evening". */
export function findDays(draft: Draft): Piece[] {
  return findBareDays(draft)
    .filter(({ before, after }) => !/[^ ][-–—]$/.test(before) && !/^[-–—][^ ]/.test(after))
    .map((piece) => draft.widen(piece, leadOf(piece), AFTER_DAY))
    .filter((piece) => !isNoDate(piece));
}
