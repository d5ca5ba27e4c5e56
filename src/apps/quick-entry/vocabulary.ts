/** The words that dates, times and repeats are made of, as sources of patterns. */
import { NUMBER_WORDS } from '../../core/plural.ts';
import { TAKEN, WORD_END } from './draft.ts';

export const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)';
export const WEEKDAY = '(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)';
export const PART_OF_DAY = '(?:morning|afternoon|evening|night)';
export const ORDINAL = String.raw`\d\d?(?:st|nd|rd|th)`;
export const COUNT = String.raw`(?:\d+|${NUMBER_WORDS.join('|')})`;
export const TO = '(?: ?[-–—] ?| (?:to|until|till?|through|thru) )';

const UNIT = '(?:m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:(?:ee)?ks?)?|mo(?:nths?|s)?|y(?:(?:ea)?rs?)?)';
const AMOUNT = String.raw`(?:\d+(?:\.\d+)?[ -]?|(?:an?|${COUNT})(?: and a half)?[ -])${UNIT}`;
/** As in "45 min", "2h30m", "1h30" and "an hour and a half". */
export const LENGTH = String.raw`(?:half an hour|(?:a )?half[ -]hour|a fortnight|\d\d?h\d\d|${AMOUNT}(?: and a half|(?: and | )?${AMOUNT})?)`;

const MERIDIEM = String.raw`(?:[ap]m|[ap]\.m\.?)`;
/** A time that could be nothing else. */
export const MARKED_TIME = String.raw`(?:\d\d?(?:[:.]?\d\d)? ?${MERIDIEM}|\d\d?:\d\d[ap]|\d\d? o['’]?clock|(?:12 )?(?:noon|midday|midnight))`;
/** This could also be a verse or a score. */
export const DIGITAL_TIME = String.raw`\d\d?(?::\d\d(?::\d\d)?|h\d\d)`;
export const CLOCK = `(?:${MARKED_TIME}|${DIGITAL_TIME})`;
export const TIME = String.raw`(?:${MARKED_TIME}|${DIGITAL_TIME}|\d\d?(?:\.\d\d|[aph])?)`;

export const DATE = String.raw`\d\d?(?:st|nd|rd|th)?(?! ?${MERIDIEM}${WORD_END})`;
export const YEAR = String.raw`(?:,? (?:19|2[01])\d\d)?`;
/** In "Room 12 March 20", the 12 is not the date. */
const NO_SECOND_DATE = String.raw`(?! ${DATE}${WORD_END}(?!${TO}\d))`;
export const NAMED_DATE = String.raw`(?:${MONTH}\.? ?(?:the )?${DATE}|(?:the )?${DATE}\.? ?(?:of )?${MONTH}${NO_SECOND_DATE})${YEAR}`;
const NUMERIC_DATE = String.raw`\d{4}[./-]\d\d?[./-]\d\d?(?:T[\d:.+Z-]+)?|\d\d?[./-]\d\d?[./-]\d{4}|\d\d?/\d\d?(?:/\d\d)?`;
export const NEAR_DAY = 'today|tonight|tonite|tom+or+ow|tmrw?|tmw|yesterday';
const WEEK = '(?:this|next) week';
const ONE_DAY = [
  String.raw`(?:${WEEKDAY}\.?,? )?(?:${NAMED_DATE}|${NUMERIC_DATE}|the ${ORDINAL}(?: of (?:this|next|the) month)?)`,
  `(?:${WEEK},? (?:on )?|(?:this |the )?coming |this |next |last )?${WEEKDAY}(?: (?:of )?${WEEK})?`,
  NEAR_DAY,
].join('|');
const PERIOD = `(?:(?:the |this |next )?(?:month|year)|${MONTH})`;

/** Longer forms come before those that they begin with. */
export const DAY = `(?:${[
  `(?:(?:(?:the )?(?:day|week)|${AMOUNT}) (?:after|before|from) )?(?:${ONE_DAY}|(?<=(?:\\d ?[a-z]+|minute|hour|day|week|month|year)s? from )now)`,
  `in ${LENGTH}(?:['’]? time)?`,
  `(?:the )?(?:(?:first|last) (?:business |working )?day|end) of ${PERIOD}`,
  '(?:the )?end of (?:the |this |next )?(?:week|day)|eo[dwmy]',
  `this ${PART_OF_DAY}`,
  '(?:this|next|(?<=(?:over|on|at) )the) weekend|next (?:week|month|year)',
].join('|')})`;

/** Numbers after these words count something, as in "chapter 3/4" and "pages 10-12". */
export const NUMBERED =
  /\b(?:chapter|part|page|step|episode|size|version|level|round|section|score|age|grade|room|rated?|v)s? $/i;

const PREPOSITIONS =
  'at|on|in|by|to|for|from|with|about|re|regarding|after|before|until|till|via|over|around|between|and|or|then|so|if|when|because|every|each|starting|please|all';
/** The verbs that a task often starts with. Those that are as often nouns, such as "report", are left out. */
const VERBS =
  'ask|book|bring|buy|call|cancel|check|clean|collect|do|drop|email|feed|file|finish|fix|follow|get|give|go|make|meet|message|mow|order|pack|pay|phone|pick|prepare|print|put|read|remind|renew|reply|return|ring|see|send|sign|start|submit|take|tell|text|visit|wash|water|write|i|we';
const CLAUSE_END = new RegExp(
  String.raw`^(?: ?(?:$|[,;:.!?)(#@/，${TAKEN}]|[-–—] )| (?:\d|(?:${PREPOSITIONS}|p[1-4]|noon|midday|midnight|(?:high|medium|low) priority|daily|weekly|monthly|yearly)\b))`,
  'i',
);
const VERB = new RegExp(`^ (?:${VERBS})\\b`, 'i');

/** Whether `after` starts something new. If not, the words before it describe a noun, as in "Sunday roast". */
export function endsClause(after: string): boolean {
  return CLAUSE_END.test(after);
}

export function startsWithVerb(after: string): boolean {
  return VERB.test(after);
}

/** Whether `before` is the start of the line, or ends in a part that has been read. */
export function startsClause(before: string): boolean {
  return new RegExp(`(?:^|${TAKEN}),? ?$`).test(before);
}

/** Whether what follows `before` is its object, as in "Slides for Monday". */
export function endsInPreposition(before: string): boolean {
  return /(?:^| )(?:for|from|of|about|around|since|until|till?|to|through|thru|between|before|after|than|and|or|except|not|re) $/i.test(
    before,
  );
}

export function endsInDeterminer(before: string): boolean {
  return /(?:^| )(?:the|an?|my|our|your|his|their|every|each|other|last|next|this) $/i.test(before);
}

export function countOf(word: string): number {
  return NUMBER_WORDS.indexOf(word) + 1 || Number.parseInt(word, 10);
}
