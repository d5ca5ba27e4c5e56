/**
 * A change to "this and all later occurrences" splits a series into pieces, each with an id of its own. Calendar does
 * that too. To the person they are still one series, so this finds the pieces that belong together.
 */

import { fold } from '../../core/names.ts';
import { addMonths, wallDay, wallOf } from '../../core/time/moment.ts';
import { DAY } from '../../core/time/zone.ts';
import { monthsLater } from './move.ts';
import { lastSlot, periodOf, type Series, type Slot, slotBeyond } from './series.ts';

/** How far back a linked piece may have been moved into the one before it. */
const MOST_OVERLAP = 31 * DAY;

/**
 * A search for the next or the previous piece looks this far past the split on the other side too. A "Gym" on Mondays
 * ends for good on 25 January, and a "Gym" on Thursdays is split between the 21st and the 28th. Without the 21st in
 * view, the later Thursdays would seem to go on from the Mondays.
 */
export function rivalsReach({ rules }: Series): number {
  return Math.min(periodOf(rules), 31 * DAY) + 7 * DAY;
}

interface Ending {
  last: Slot;
  /** The slot that would have come next. */
  missed: Slot;
  /** A piece that goes on from here begins before this slot. */
  limit: Slot;
}

export function comparedTitle(title: string): string {
  return fold(title.trim());
}

export function haveSameTitle(a: string, b: string): boolean {
  return comparedTitle(a) === comparedTitle(b);
}

/**
 * The next piece takes over the occurrence that would have come next, perhaps put off by less than one repeat.
 * After Tuesdays that end on 26 January, it begins by Monday 8 February. A course of the same name that begins on the
 * 9th, after a week off, is another series.
 */
export function endingOf(series: Series): Ending | undefined {
  const last = lastSlot(series);
  const [rule] = series.rules;
  if (last === undefined) return undefined;
  const missed = slotBeyond(series, last) ?? last;
  const day = wallDay(missed);
  if (rule?.frequency === 'monthly' || rule?.frequency === 'yearly')
    return { last, missed, limit: Math.max(wallOf(addMonths(`${day.slice(0, 7)}-01`, 1)), wallOf(day) + 7 * DAY) };
  const { frequency, interval = 1, weekdays } = rule ?? {};
  const days = frequency === 'daily' && !weekdays ? Math.max(2, Math.min(interval, 7)) : 7 * Math.min(interval, 4);
  return { last, missed, limit: wallOf(day) + days * DAY };
}

function share(some: string[] = [], others: string[] = []): boolean {
  return some.some((name) => others.includes(name));
}

/** Last Fridays that begin on 25 June do not go on from those that ended in April: their rule would have given 28 May. */
function followsMonthOff({ rules, anchor }: Series, missed: Slot): boolean {
  const [rule] = rules;
  const before = rule?.frequency === 'monthly' && monthsLater(rules, wallDay(anchor), -rule.interval);
  return before === wallDay(missed);
}

/**
 * How well `next` goes on from `series`, or `undefined` if it does not. Lower is better: first 0 for a link and 1 for
 * a title, and then how far `next` begins from the slot that would have come next.
 */
function fitOf(series: Series, { last, missed, limit }: Ending, next: Series): [number, number] | undefined {
  const [organizer, nextOrganizer] = [series, next].map(({ fields }) => fields.organizer?.url?.toLowerCase());
  // Somebody else's meeting is no piece, whatever its title or its file says. An answer to it would reach that person.
  if (next.anchor <= series.anchor || (organizer && nextOrganizer && organizer !== nextOrganizer)) return undefined;
  const distance = Math.abs(next.anchor - missed);
  if (share(series.links, next.links)) return next.anchor > last - MOST_OVERLAP ? [0, distance] : undefined;
  const isAkin =
    haveSameTitle(series.fields.title, next.fields.title) ||
    share(series.links, next.mentions) ||
    share(series.mentions, next.links);
  // Tuesdays that become "the 1st Tuesday" from 9 February go on only in March, so the new rule's repeat counts too.
  const newLimit = wallOf(wallDay(missed)) + Math.min(periodOf(next.rules), 31 * DAY);
  const isInTime = wallDay(next.anchor) > wallDay(last) && next.anchor < Math.max(limit, newLimit);
  return isAkin && isInTime && !followsMonthOff(next, missed) ? [1, distance] : undefined;
}

/**
 * For each of these series of one calendar that goes on in another, that other.
 *
 * Each piece goes on in one other at most, and the best fits are taken first. So if a "Gym" on Mondays and a "Gym" on
 * Thursdays were both split in the same week, they stay two series.
 */
export function nextPieces(candidates: Series[]): Map<Series, Series> {
  const all = candidates.filter(({ isPartial }) => !isPartial);
  const joins = all.flatMap((earlier) => {
    const ending = all.length > 1 && endingOf(earlier);
    return all.flatMap((later) => {
      const fit = ending && fitOf(earlier, ending, later);
      return fit ? [{ earlier, later, fit }] : [];
    });
  });
  const nextOf = new Map<Series, Series>();
  const taken = new Set<Series>();
  for (const { earlier, later } of joins.sort((a, b) => a.fit[0] - b.fit[0] || a.fit[1] - b.fit[1])) {
    if (nextOf.has(earlier) || taken.has(later)) continue;
    nextOf.set(earlier, later);
    taken.add(later);
  }
  return nextOf;
}

/** The pieces of `series`, itself included, in order. `others` are series of the same calendar. */
export function piecesAmong(series: Series, others: Series[]): Series[] {
  const nextOf = nextPieces([series, ...others]);
  const previousOf = new Map([...nextOf].map(([earlier, later]) => [later, earlier]));
  const pieces = [series];
  for (let piece = previousOf.get(series); piece; piece = previousOf.get(piece)) pieces.unshift(piece);
  for (let piece = nextOf.get(series); piece; piece = nextOf.get(piece)) pieces.push(piece);
  return pieces;
}

/** How long a pause may be for a series of the same title to be worth a word. */
const NEARBY = 92 * DAY;

/**
 * The series of the same title that end shortly before these pieces begin, or begin shortly after they end. They are no
 * pieces, but they may have been: on EventKit, a piece that is put off by a month looks like next term's course.
 */
export function namesakesBeside(pieces: Series[], others: Series[]): { earlier: Series[]; later: Series[] } {
  const follows = (earlier: Series | undefined, later: Series | undefined): boolean => {
    if (!earlier || !later || !haveSameTitle(earlier.fields.title, later.fields.title)) return false;
    const pause = later.anchor - (lastSlot(earlier) ?? Number.POSITIVE_INFINITY);
    return pause > 0 && pause < NEARBY;
  };
  return {
    earlier: others.filter((other) => follows(other, pieces[0])),
    later: others.filter((other) => follows(pieces.at(-1), other)),
  };
}
