/** Cutting a series in two, and giving it a new end. */
import { AppError } from '../../core/errors.ts';
import { type Day, wallDay, wallOf } from '../../core/time/moment.ts';
import { DAY } from '../../core/time/zone.ts';
import {
  anchoredAt,
  editOver,
  lastSlot,
  liveSlots,
  occurrenceAt,
  repeatsWithinDay,
  ruledSlots,
  type Series,
  type SeriesRule,
  type Slot,
  timeOfDay,
} from './series.ts';

/** A last day, a number of occurrences, or neither for a series that never ends. */
export interface End {
  until?: Day;
  count?: number;
}

/** How far ahead a series with several rules is checked to fall on the same days after a cut. */
const COMPARED = 5 * 366 * DAY;

function keepingExceptions(series: Series, keep: (slot: Slot) => boolean): Series {
  return {
    ...series,
    deleted: series.deleted.filter(keep),
    added: series.added.filter(({ slot }) => keep(slot)),
    edits: series.edits.filter(({ slot }) => keep(slot)),
  };
}

/** How much of a rule's count is used up before `cut`. A deleted occurrence counts, as it does in iCalendar. */
function countBefore(series: Series, rule: SeriesRule, cut: Slot): number {
  return [...ruledSlots({ ...series, rules: [{ ...rule, excludes: false }] }, undefined, cut - 1)].length;
}

/** A series whose rules have run out is still a series, made of added slots, and begins at the first of them. */
function withoutRules(series: Series, first: Slot): Series {
  const isListed = series.isPartial || series.added.some(({ slot }) => slot === first);
  return {
    ...anchoredAt(series, first),
    rules: [],
    added: isListed ? series.added : [{ slot: first }, ...series.added],
  };
}

/** The part of a series before `cut`. Mondays cut at 18 January end on Sunday the 17th. */
export function partBefore(series: Series, cut: Slot): Series {
  const kept = keepingExceptions(series, (slot) => slot < cut);
  if (series.anchor >= cut || series.rules.length === 0) {
    // A file can hold an edit from before the series' own start. Cut at that start, the edit is all that comes before.
    const earlier = series.anchor >= cut ? [...kept.added, ...kept.edits] : kept.added;
    return withoutRules(kept, Math.min(series.anchor, ...earlier.map(({ slot }) => slot)));
  }
  const until = wallDay(cut - 1 - timeOfDay(series.anchor));
  const ended = (rule: SeriesRule): SeriesRule => {
    if (rule.excludes) return rule;
    // A last day cannot end an hourly rule at noon, but a count can.
    if (rule.count || repeatsWithinDay(rule))
      return { ...rule, until: undefined, count: countBefore(series, rule, cut) };
    return rule.until && rule.until < until ? rule : { ...rule, until };
  };
  return { ...kept, rules: series.rules.map(ended) };
}

/** A range edit from before the cut stays in the earlier part, so the later part needs a copy at its own start. */
function withInheritedRange(later: Series, whole: Series, cut: Slot): Series {
  if (!whole.edits.some(({ isRange, slot }) => isRange && slot < cut)) return later;
  for (const slot of liveSlots(whole, cut)) {
    const range = editOver(whole, slot);
    if (range?.slot === slot) continue;
    if (!range || range.slot >= cut) break;
    return { ...later, edits: [{ ...range, slot, fields: occurrenceAt(whole, slot) }, ...later.edits] };
  }
  return later;
}

/** The part of a series from `cut` on. Five Mondays from 4 January, cut at the 18th, leave three Mondays. */
export function partFrom(series: Series, cut: Slot): Series {
  const kept = withInheritedRange(
    keepingExceptions(series, (slot) => slot >= cut),
    series,
    cut,
  );
  if (series.anchor >= cut) return kept;
  const nextOf = (rules: SeriesRule[]): Slot | undefined => {
    const [next] = series.expand(series.anchor, rules, cut);
    return next;
  };
  const running = series.rules.filter((rule) => rule.excludes || nextOf([rule]) !== undefined);
  // The rules count from the next slot that they give, which need not be `cut`. Say every other Monday from 4 January
  // has Wednesday the 13th added, and is cut there. Counted from the 13th, it would fall on the 25th and not the 18th.
  const anchor = nextOf(running);
  if (anchor === undefined) return withoutRules(kept, cut);
  const rules = running.map((rule) =>
    rule.count ? { ...rule, count: rule.count - countBefore(series, rule, anchor) } : rule,
  );
  const later = { ...anchoredAt(kept, anchor), rules };
  const slotsOf = (each: Series): string => [...ruledSlots(each, anchor, anchor + COMPARED)].join();
  if (series.rules.length > 1 && slotsOf(series) !== slotsOf(later)) {
    throw new AppError(
      'unsupported',
      'This series has several repeat rules that cannot start again from that occurrence. Change one occurrence or all.',
    );
  }
  return later;
}

function withEnd(series: Series, { until, count }: End): Series {
  const ended = { ...series, rules: series.rules.map((rule) => (rule.excludes ? rule : { ...rule, until, count })) };
  const last = until ? wallOf(until) + DAY - 1 : lastSlot({ ...ended, added: [] });
  return last === undefined ? ended : keepingExceptions(ended, (slot) => slot <= last);
}

/**
 * The number of occurrences in all the pieces, if the series ends after a number. Six lessons that were split after the
 * third are still six when they go to every other week, though the first piece then holds only two of them.
 */
export function countOverPieces(pieces: Series[]): End | undefined {
  const [rule, ...others] = pieces.at(-1)?.rules ?? [];
  if (pieces.length < 2 || !rule?.count || others.length > 0) return undefined;
  return { count: pieces.reduce((sum, piece) => sum + [...ruledSlots(piece)].length, 0) };
}

/**
 * Gives the pieces of a series one end, and leaves `undefined` in place of those that begin after it.
 *
 * Tuesdays from 5 January were split on 2 February. Ended on 28 February, the first piece stays as it is and the second
 * ends then. Ended on 20 January, or after 3 occurrences, the first piece ends then and the second goes. Only the last
 * piece ever grows, since an earlier one would run on beside the next.
 */
export function withOneEnd(pieces: (Series | undefined)[], end: End): (Series | undefined)[] {
  const lastIndex = pieces.findLastIndex(Boolean);
  let left = end.count ?? Number.POSITIVE_INFINITY;
  const afterEnd = end.until ? wallOf(end.until) + DAY : Number.POSITIVE_INFINITY;
  return pieces.map((piece, index) => {
    if (!piece || left <= 0 || piece.anchor >= afterEnd) return undefined;
    const own = { until: end.until, count: end.count && left };
    if (index === lastIndex) return withEnd(piece, own);
    const slots = [...ruledSlots(piece)];
    left -= slots.length;
    return left < 0 || slots.some((slot) => slot >= afterEnd) ? withEnd(piece, own) : piece;
  });
}
