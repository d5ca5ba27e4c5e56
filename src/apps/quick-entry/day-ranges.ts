/** Finds a run of days in a line, such as "March 8-12" or "friday 6pm to sunday 2pm". */
import { MONTH_NAMES } from '../../core/time/moment.ts';
import { findBareDays } from './days.ts';
import { type Draft, type Piece, WORD_END, WORD_START, words } from './draft.ts';
import { CLOCK, DATE, endsInPreposition, MONTH, TO, YEAR } from './vocabulary.ts';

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
/** What stands before, between and after two days. Each has a time after it, or before it, or neither has one. */
const LONG_RANGES = [
  [FROM, `,? (?:at )?(?<time>${CLOCK})${TO}`, `,? (?:at )?(?<endTime>${CLOCK})`],
  [`${FROM}(?<time>${CLOCK}) (?:on )?`, `${TO}(?<endTime>${CLOCK}) (?:on )?`, ''],
  [FROM, TO, ''],
].map(([lead, gap, tail]) => ({
  lead: new RegExp(`${WORD_START}${lead}$`, 'i'),
  gap: new RegExp(`^${gap}$`, 'i'),
  tail: new RegExp(`^${tail}${WORD_END}`, 'i'),
}));

/** Both ends are written alike, so the 16 of "4/5-4/16" shows that the first is 5 April. */
function inOneOrder({ first = '', last = '' }: Piece['groups']): Piece['groups'] {
  const ends = [first, last].flatMap((end) => (/^\d+\/\d+$/.test(end) ? [end.split('/').map(Number)] : []));
  const [monthAt, other] = [0, 1].filter((index) => ends.length === 2 && ends.every((end) => Number(end[index]) <= 12));
  if (monthAt === undefined || other !== undefined) return {};
  const [from, to] = ends.map((end) => `${MONTH_NAMES[Number(end[monthAt]) - 1]} ${end[1 - monthAt]}`);
  return { first: from, last: to };
}

function shortRanges(draft: Draft): Piece[] {
  return SHORT_RANGES.flatMap((pattern) => draft.find(pattern)).map((piece) => {
    const { month, first, last, year } = piece.groups;
    return { ...piece, groups: { first: `${month} ${first}`, last: `${month} ${last}${year}` } };
  });
}

function longRanges(draft: Draft, first: Piece, last: Piece): Piece[] {
  const written = draft.text.slice(first.index + first.text.length, last.index);
  const between = /between $/i.test(first.before) ? written.replace(' and ', ' to ') : written;
  const days = { first: first.groups.day, last: last.groups.day };
  return LONG_RANGES.flatMap(({ lead, gap, tail }) => {
    const match = gap.exec(between);
    if (!match || !lead.test(first.before) || !tail.test(last.after)) return [];
    const groups = { ...days, ...inOneOrder(days), ...match.groups };
    return draft.widen(draft.piece(first.index, last.index + last.text.length - first.index, groups), lead, tail);
  });
}

/** Its groups are `first` and `last`, with `time` and `endTime` if each day has one. */
export function findDayRange(draft: Draft): Piece | undefined {
  const days = findBareDays(draft);
  if (days.length === 0) return undefined;
  const long = days.flatMap((day, index) =>
    days.slice(index + 1, index + 2).flatMap((next) => longRanges(draft, day, next)),
  );
  return [...shortRanges(draft), ...long].find(({ before }) => !endsInPreposition(before));
}
