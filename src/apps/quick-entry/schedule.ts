/** Takes from a line everything that says when, as phrases. `resolve.ts` then works out the dates. */
import { quote } from '../../core/errors.ts';
import type { Day } from '../../core/time/moment.ts';
import type { Shift } from '../../core/time/shift.ts';
import { findDayRange } from './day-ranges.ts';
import { dayPhrase, findDays, isCertainDay } from './days.ts';
import { type Draft, type Piece, TAKEN, UnreadSchedule, words } from './draft.ts';
import { lengthIn } from './lengths.ts';
import { takeLocalDate } from './local-dates.ts';
import { type Repeat, takeRepeat } from './repeats.ts';
import { findTimes, isCertainTime, takeEndTime, takePartOfDay, takeTimeZone, timePhrase } from './times.ts';
import { endsClause, endsInDeterminer, endsInPreposition, LENGTH, startsClause } from './vocabulary.ts';

export interface Schedule {
  day?: string;
  lastDay?: string;
  /** As in "morning". */
  part?: string;
  time?: string;
  endTime?: string;
  zone?: string;
  length?: Shift;
  repeat?: Repeat;
}

export interface ScheduleOptions {
  isEvent: boolean;
  /** The repeat is given apart from the line. */
  hasRule?: boolean;
  today: Day;
  warn(text: string): void;
}

const LASTING = words(`(?<lead>for |lasting )?(?<length>${LENGTH})(?: long)?`);
const AFTER_COMPLETION = /\b(?:after|from) (?:it['’]?s |it is |i |last )?(?:complet|done\b|finish)/i;
const NOW = words('(?:right )?now');
const ALL_DAY = words('all[ -]day');
const MISSPELT_DAY = words(
  String.raw`(?!(?:(?:mon|tues|wednes|thurs|fri|satur|sun|to|week|work|some|mid|match)day|tom+or+ow)\b)(?:[mtwfs][a-z]{1,6}day|(?:mon|tues|wednes|thurs|fri|satur|sun)d(?:ya|y|a)|t[om]{2}[a-z]{1,4}ow?(?<=r.?ow?))`,
);

/** Todoist's short forms of today and tomorrow, which are also names. */
const SHORT_DAY = words(`(?<=\\S \\S+ )to[dm](?=$| ${TAKEN})`);

export function findMisspeltDays(draft: Draft): Piece[] {
  return [...draft.find(MISSPELT_DAY), ...draft.find(SHORT_DAY).filter(({ text }) => /^[a-z]/.test(text))];
}

/** The one piece that is certain, if any. A choice or a list, as in "monday or tuesday", has no one answer. */
function onlyCertain(pieces: Piece[], isCertain: (piece: Piece) => boolean): Piece | undefined {
  const [piece, second] = pieces.filter(isCertain);
  if (!piece) return undefined;
  const gapTo = ({ index }: Piece): string =>
    piece.after.slice(0, Math.max(0, index - piece.index - piece.text.length));
  const rival = second ?? pieces.find((other) => /^,? (?:or|and|&) $/i.test(gapTo(other)));
  if (rival) throw new UnreadSchedule(`it names both ${quote(piece.text)} and ${quote(rival.text)}.`);
  return piece;
}

/** The piece together with the word before it, if that is one of `leads`. */
function withLead(draft: Draft, piece: Piece, leads: RegExp): Piece | undefined {
  return leads.test(piece.before) ? draft.widen(piece, leads) : undefined;
}

function dayIn({ groups: { day = '', part, early, half } }: Piece): Schedule {
  return { day: dayPhrase(day), part: part ?? (half === 'pm' ? 'afternoon' : (early ?? half) && 'morning') };
}

/** An event must have a date, so its only day is taken even where a reminder's title would keep it. */
function takeEventDay(draft: Draft, piece: Piece, warn: ScheduleOptions['warn']): Schedule | undefined {
  const until = withLead(draft, piece, /\b(?:until|till?|through|thru) $/i);
  if (until) return { day: 'today', lastDay: dayIn(draft.take(until)).day };
  const introduced = withLead(draft, piece, /\b(?:for|from) $/i);
  if (introduced && endsClause(piece.after)) return dayIn(draft.take(introduced));
  if (endsInPreposition(piece.before) || endsInDeterminer(piece.before)) return undefined;
  draft.keep(piece);
  warn(`${quote(piece.text)} was taken as the day, and also stays in the title.`);
  return dayIn(piece);
}

function takeDays(draft: Draft, { isEvent, warn }: ScheduleOptions, isNeeded: boolean): Schedule | undefined {
  const range = findDayRange(draft);
  if (range) {
    const { first = '', last = '', time, endTime } = draft.take(range).groups;
    return { day: dayPhrase(first), lastDay: dayPhrase(last), time, endTime };
  }
  const days = findDays(draft);
  const day = onlyCertain(days, isCertainDay);
  if (day) return dayIn(draft.take(day));
  const [only, another] = days;
  if (isEvent && !only && draft.takeFirst(NOW, ({ after }) => endsClause(after))) return { day: 'now' };
  return isEvent && isNeeded && only && !another ? takeEventDay(draft, only, warn) : undefined;
}

function takeTimes(draft: Draft, { isEvent, warn }: ScheduleOptions): Schedule {
  const times = findTimes(draft, isEvent);
  let piece = onlyCertain(times, isCertainTime);
  const [only, another] = times;
  if (!piece && isEvent && only && !another)
    piece = endsInPreposition(only.before) ? withLead(draft, only, /\b(?:for|from) $/i) : only;
  if (!piece) return {};
  const { time, endTime } = draft.take(piece).groups;
  if (isEvent) return { time, endTime: endTime ?? takeEndTime(draft) };
  if (endTime) {
    draft.keep(piece);
    warn(`A reminder has no end, so it is due at the start of ${quote(piece.text)}. For an event, add --event.`);
  }
  return { time, endTime };
}

/** Without "for", a length is hours or minutes that open the line or stand by themselves: "100m sprint" has none. */
function takeLength(draft: Draft): Shift | undefined {
  const piece = draft.takeFirst(LASTING, ({ before, after, groups: { lead, length = '' } }) => {
    if (lead) return true;
    if (!lengthIn(length)?.elapsed || endsInPreposition(before) || /\b(?:at|in|every) $/i.test(before)) return false;
    return /\dm$/.test(length) ? before.includes(TAKEN) && startsClause(before) : !before || endsClause(after);
  });
  const length = piece && lengthIn(piece.groups.length ?? '');
  if (piece && !length) throw new UnreadSchedule(`${quote(piece.text)} is not a whole number of minutes or days.`);
  return length;
}

export async function takeSchedule(draft: Draft, options: ScheduleOptions): Promise<Schedule> {
  const { isEvent, hasRule, today } = options;
  const local = await takeLocalDate(draft, today);
  const repeat = hasRule ? undefined : takeRepeat(draft, isEvent && findTimes(draft).length === 0);
  if (repeat && AFTER_COMPLETION.test(draft.text))
    throw new UnreadSchedule('it counts from completion, and a repeat can only follow the calendar.');
  const days = local?.day ? local : repeat?.from ? { day: repeat.from } : takeDays(draft, options, !repeat);
  const given = local?.time ? local : days?.time ? days : undefined;
  const { time, endTime } = given ?? takeTimes(draft, options);
  const part = days?.part ?? local?.part ?? repeat?.part ?? takePartOfDay(draft);
  // Beside a day that was not read, a time alone would put the item on the wrong day.
  const [unread] = !days && !repeat && (time ?? part) ? [...findDays(draft), ...findMisspeltDays(draft)] : [];
  if (unread) throw UnreadSchedule.uncertain(unread.text);
  if (isEvent && !time) draft.takeFirst(ALL_DAY, ({ before, after }) => !before || endsClause(after));
  return {
    day: days?.day,
    lastDay: days?.lastDay,
    part,
    time: time && timePhrase(time),
    endTime: endTime && timePhrase(endTime),
    zone: time && takeTimeZone(draft),
    length: isEvent && !endTime && !days?.lastDay ? takeLength(draft) : undefined,
    repeat,
  };
}
