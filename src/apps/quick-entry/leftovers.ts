/** What still looks like a date or a repeat once a line has been read. The person is told of each. */
import { NUMBER_WORDS } from '../../core/plural.ts';
import { findDayRange } from './day-ranges.ts';
import { findDays } from './days.ts';
import { type Draft, type Piece, TAKEN, words } from './draft.ts';
import { ADVERB, PLURAL_DAY } from './repeats.ts';
import { findMisspeltDays } from './schedule.ts';
import { findTimes } from './times.ts';
import { COUNT, endsClause, MONTH, NEAR_DAY, ORDINAL, PART_OF_DAY, WEEKDAY } from './vocabulary.ts';

const UNIT =
  '(?:sec(?:ond)?(?=s)|min(?:ute)?|h(?:ou)?r|(?:business |working |week|work)?day|week(?:end)?|fortnight|month|quarter|year)s?';
const HOUR = `(?:\\d\\d?|${NUMBER_WORDS.join('|')})`;
const HOLIDAY = "(?:christmas|xmas|easter|thanksgiving|halloween|new year['’]?s?|valentine['’]?s)(?: eve| day)?";

const REPEATS = words(
  [
    `(?:every!?|each|ev) (?:[\\w.-]+ ){0,3}?(?:${UNIT}|\\d+ ?(?:[mhdwy]|mos?|wks?|yrs?|mins?|hrs?|days?|weeks?|months?)|${WEEKDAY}|${PART_OF_DAY}|${ORDINAL}|spring|summer|autumn|fall|winter)`,
    `(?:every|each) ${MONTH}`,
    `(?:once|twice|${COUNT} ?(?:times|x)) (?:(?:an?|per) ${UNIT}|${ADVERB})`,
    `${ADVERB}|${PLURAL_DAY}|hourly|bi-?monthly|semi-?(?:annually|monthly)|mwf|tth`,
    `${WEEKDAY}(?:[/&+]${WEEKDAY})+`,
  ].join('|'),
);
/** These count only where they end a clause: "in May" does, and "in May's car" or "at five stars" does not. */
const DATES = words(
  [
    `(?:in|by|until|before|after|during|early|late|mid|next|this|(?:start|beginning|middle) of)[ -](?:${MONTH}(?: \\d{4})?|q[1-4]|20\\d\\d|spring|summer|autumn|winter)`,
    `(?:in|within) (?:(?:a|the next|an?|about|a few|a couple(?: of)?|several) )?(?:[\\d.-]+ ?|${COUNT} )?${UNIT}`,
    `(?:this|last|(?:start|beginning|middle|end) of(?: the| this| next)?) ${UNIT}|next quarter`,
    `(?:on|by|before|after|until|at) ${HOLIDAY}`,
    `(?:at|by) (?:${NUMBER_WORDS.join('|')})(?: thirty| fifteen| o['’]?clock| ?[ap]m)?|(?:half|quarter) (?:past|to) ${HOUR}`,
    String.raw`(?:at|by) (?:[01]\d|2[0-3])(?:00|15|30|45)|(?:on|by|due) \d\d?[.-]\d\d?\.?|${ORDINAL}|(?:${NEAR_DAY}|${WEEKDAY})[@\d][\w:]*|\d\d?\.\d\d?\.(?:\d\d)?`,
    String.raw`in (?:\d\d?|a (?:bit|while|moment))`,
    '(?:at|after|before) (?:lunch(?:time)?|dawn|sunrise|sunset|bedtime)',
  ].join('|'),
);
/** A zone in words right after the date, as in "9am Pacific" or "9am London time". "3pm family time" has none. */
const ZONE_IN_WORDS = new RegExp(
  `(?<=${TAKEN} )\\(?(?:(?:[A-Z][A-Za-z]+ ){1,2}[Tt]ime|(?:[Ee]astern|[Cc]entral|[Mm]ountain|[Pp]acific)(?: time)?)\\b\\)?`,
  'g',
);

/** A capital in the middle of a line marks a name, as in "Read the Daily Mail". */
function isName({ text, before, after }: Piece): boolean {
  return before !== '' && /^[A-Z][a-z]+$/.test(text) && /^ (?:with )?[A-Z]/.test(after);
}

export function findLeftovers(draft: Draft): string[] {
  const pieces = [
    ...draft.find(REPEATS).filter((piece) => !isName(piece)),
    ...[findDayRange(draft) ?? []].flat(),
    ...findDays(draft),
    ...findTimes(draft),
    ...findMisspeltDays(draft),
    ...draft.find(ZONE_IN_WORDS).filter(({ before, after }) => /\p{L}/u.test(before) && endsClause(after)),
    ...draft.find(DATES).filter(({ after }) => endsClause(after)),
  ];
  const overlap = (a: Piece, b: Piece): boolean =>
    a.index < b.index + b.text.length && b.index < a.index + a.text.length;
  return pieces
    .filter((piece, index) => !pieces.slice(0, index).some((earlier) => overlap(earlier, piece)))
    .sort((a, b) => a.index - b.index)
    .map(({ text }) => text);
}
