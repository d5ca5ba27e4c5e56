/** Plans the deletes that take more than one occurrence. */
import { type Instant, startOf, type TimeRange } from '../../core/time/moment.ts';
import { DAY } from '../../core/time/zone.ts';
import type { CalendarEvent } from '../types.ts';
import { type Position, type SeriesChange, unlessEmpty } from './change.ts';
import { partBefore } from './cut.ts';
import { effectOf } from './effect.ts';
import { holdsSomething } from './follow.ts';
import { type Edit, firstSlot, liveSlots, occurrenceAt, type Series, type Slot, scheduledAt } from './series.ts';

export function withoutSlots(series: Series, slots: Slot[]): Series {
  if (slots.length === 0) return series;
  // A range edit still governs the later occurrences when its own is deleted.
  const edits = series.edits.filter(({ slot, isRange }) => (isRange && !series.isPartial) || !slots.includes(slot));
  return { ...series, edits, deleted: series.isPartial ? [] : [...new Set([...series.deleted, ...slots])] };
}

function changeTo(before: Series, kept: Series | undefined, setApart: Edit[], now: Instant): SeriesChange {
  const after = unlessEmpty(kept);
  return { before, after, setApart, effect: effectOf(before, after, (slot) => slot, setApart, now) };
}

/**
 * Deletes a whole series, or with `from` one occurrence and all later ones.
 *
 * "Later" is what the person sees. Mondays are deleted from 18 January on. If the 25th had been moved to Friday the
 * 15th, it stays, as an event of its own. If the 11th had been moved to Wednesday the 20th, it goes. When the named
 * occurrence was itself moved, the calendar shows no clear line, and the order of the series decides.
 */
export function planDeletion(pieces: Series[], from: Position | undefined, now: Instant): SeriesChange[] {
  if (!from) return pieces.map((piece) => changeTo(piece, undefined, [], now));
  const line = scheduledAt(from.piece, from.slot).start;
  const isClear = occurrenceAt(from.piece, from.slot).start === line;
  const isShownLater = ({ start }: CalendarEvent): boolean => startOf(start) >= startOf(line);
  return pieces.map((piece, index) => {
    const order = index - pieces.indexOf(from.piece);
    // An earlier piece lies wholly before the cut, and a later piece wholly after it.
    const cut = order === 0 ? from.slot : order * Number.NEGATIVE_INFINITY;
    // These are the edits whose slot is on one side of the cut, and which are shown on the other.
    const crossing = isClear ? piece.edits.filter(({ slot, fields }) => slot >= cut !== isShownLater(fields)) : [];
    const setApart = crossing.filter((edit) => edit.slot >= cut && holdsSomething(edit, scheduledAt(piece, edit.slot)));
    const isCut = order === 0 && (firstSlot(piece) ?? cut) < cut;
    const earlier = isCut ? partBefore(piece, cut) : order < 0 ? piece : undefined;
    const movedPast = crossing.flatMap(({ slot }) => (slot < cut ? slot : []));
    return {
      ...changeTo(piece, earlier && withoutSlots(earlier, movedPast), setApart, now),
      cut: isCut ? cut : undefined,
    };
  });
}

/**
 * Skips the occurrences that begin in a stretch of time, and leaves the series to go on after it. An occurrence counts
 * where it is shown: with 11 to 17 January skipped, one that was moved from the 11th to the 18th stays.
 */
export function planSkipping(pieces: Series[], { from, to }: TimeRange, now: Instant): SeriesChange[] {
  return pieces.map((piece) => {
    // No clock is a day away from UTC, so these are all the slots that could begin in the stretch.
    const near = [...liveSlots(piece, from - DAY, to + DAY), ...piece.edits.map(({ slot }) => slot)];
    const skipped = near.filter((slot) => {
      const start = startOf(occurrenceAt(piece, slot).start);
      return start >= from && start < to;
    });
    return changeTo(piece, withoutSlots(piece, skipped), [], now);
  });
}
