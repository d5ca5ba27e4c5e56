/** Finds the times of day in a line. */
import { takeZone } from '../../core/time/phrases/zones.ts';
import { type Draft, type Piece, TAKEN, words } from './draft.ts';
import {
  DIGITAL_TIME,
  endsClause,
  endsInDeterminer,
  endsInPreposition,
  MARKED_TIME,
  NUMBERED,
  PART_OF_DAY,
  startsClause,
  startsWithVerb,
  TIME,
  TO,
} from './vocabulary.ts';

/** The last two are Portuguese and Swedish, where the date library does not read an hour alone. */
const LEAD = '(?:(?:due |starting )?(?:at |@ ?|by )(?:around |about )?|around |~|due |às |kl\\.? )';
const TIMES = words(
  `(?<lead>${LEAD}|(?:from|between) (?=${TIME}(?:${TO}| and )\\w))?(?<time>${TIME})(?:(?:${TO}|(?<=between .*) and )(?<endTime>${TIME}))?(?: ?ish| sharp)?`,
);
const PART = words(`(?:in the|at(?= night)) (?<part>${PART_OF_DAY})`);
const END_TIME = words(`(?:until|till?) (?<endTime>${TIME})`);
const ZONE = words(String.raw`(?<=${TAKEN} )\(?(?:(?:utc|gmt) ?[+-][\d:]+|[+-]\d\d:?\d\d|[a-z][\w/+-]*)\)?`);
const MARKED = new RegExp(`^${MARKED_TIME}$`);
const DIGITAL = new RegExp(`^${DIGITAL_TIME}$`);
const VERSE_OR_RESULT = /\b(?:(?:[Rr]ead|[Ss]tudy|[Mm]emori[sz]e) (?:\d )?[A-Z]\w+|[Pp]salms?|under|in|sub) $/;
const FOLLOWS_TAKEN = new RegExp(`${TAKEN},? $`);
const PRECEDES_TAKEN = new RegExp(`^,? ${TAKEN}`);

function isBesideDate({ before, after }: Piece): boolean {
  return FOLLOWS_TAKEN.test(before) || PRECEDES_TAKEN.test(after);
}

/** Digits alone could be pages, a verse or a count, so they are a time only where something marks them as one. */
function looksLikeTime(piece: Piece, isEvent: boolean): boolean {
  const { text, before, after, groups } = piece;
  const { lead, time = '', endTime } = groups;
  const isAlone = endsClause(after) || (startsClause(before) && startsWithVerb(after));
  // "Midnight Mass" and "High Noon" are names.
  if (/^[a-z]/.test(time)) return lead ? isAlone || !/^ [A-Z]/.test(after) : isBesideDate(piece) || /^[a-z]/.test(text);
  if ([time, endTime].some((each) => each && MARKED.test(each))) return true;
  const isOnClock = Number.parseInt(time, 10) < 24 && Number.parseInt(endTime ?? '0', 10) <= 24;
  if (DIGITAL.test(time)) {
    if (lead || FOLLOWS_TAKEN.test(before)) return true;
    return isOnClock && /[05]$/.test(time) && !VERSE_OR_RESULT.test(before);
  }
  if (!isOnClock) return false;
  if (endTime && isEvent && !lead) return isBesideDate(piece) && !NUMBERED.test(before);
  // "Tomorrow at 10 design review", but not "tomorrow at 10 Main Street".
  if (!isAlone) return lead === 'at ' && FOLLOWS_TAKEN.test(before) && !/^ [A-Z]/.test(after);
  if (endTime) return FOLLOWS_TAKEN.test(before) || (Boolean(lead) && isBesideDate(piece));
  if (!lead) return FOLLOWS_TAKEN.test(before) && /^\d+[ap]?$/.test(time) && !/^ \d/.test(after);
  return /at |@/.test(lead) ? Number(time) <= 12 || !/^[\d.]+$/.test(time) || isBesideDate(piece) : isBesideDate(piece);
}

/** Everything that looks like a time. Its groups are `time`, and `endTime` for a range. */
export function findTimes(draft: Draft, isEvent = false): Piece[] {
  return draft.find(TIMES).filter((piece) => looksLikeTime(piece, isEvent));
}

/** "Cancel the 3pm meeting" and "Book 9am flight" say which, and not when. */
export function isCertainTime(piece: Piece): boolean {
  const { before, after, groups } = piece;
  if (groups.lead) return true;
  if (endsInPreposition(before) || endsInDeterminer(before)) return false;
  return startsClause(before) || endsClause(after);
}

/** The "in the morning" of "Call Bo tomorrow in the morning". */
export function takePartOfDay(draft: Draft): string | undefined {
  return draft.takeFirst(PART, ({ after }) => endsClause(after) || startsWithVerb(after))?.groups.part;
}

/** An end that stands apart from its start, as in "2pm tomorrow until 4pm". */
export function takeEndTime(draft: Draft): string | undefined {
  return draft.takeFirst(END_TIME, ({ after }) => endsClause(after))?.groups.endTime;
}

/** A zone right after the date. "3pm CT scan" has none. */
export function takeTimeZone(draft: Draft): string | undefined {
  return draft.takeFirst(ZONE, ({ text, after }) => endsClause(after) && !!takeZone(`9am ${text}`).instantsAt)?.text;
}

/** A time as it was typed, in the form that `parseMoment` reads: "930a" is "9:30am". */
export function timePhrase(typed: string): string {
  return typed
    .replace(/ o['’]?clock/, '')
    .replace(/ ?([ap])(?:\.m\.?|m)?$/, (suffix, half) => (/\d/.test(typed) ? `${half}m` : suffix))
    .replace(/^(\d\d?)\.?(\d\d)(?=[ap]m|$)/, '$1:$2');
}
