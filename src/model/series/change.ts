/** What the planner gives, and what a store carries out. */
import { canonical } from '../../core/digest.ts';
import { partBefore, partFrom } from './cut.ts';
import type { Effect } from './effect.ts';
import { type Edit, firstSlot, type Series, type Slot } from './series.ts';

/** One occurrence of one piece. */
export interface Position {
  piece: Series;
  slot: Slot;
}

/** What becomes of one stored series. */
export interface SeriesChange {
  before: Series;
  /** The same series as it will be. Absent if it is deleted. */
  after?: Series;
  /** Set if `after` is what comes before this slot. */
  cut?: Slot;
  /** A new series that goes on from `cut`. */
  later?: Series;
  /** Edited occurrences that become events of their own. */
  setApart: Edit[];
  effect: Effect;
}

/** The part of a piece that a request reaches, and what is left before it. */
export interface Reached {
  piece: Series;
  part: Series;
  earlier?: { series: Series; cut: Slot };
}

/** All the pieces, or with `from` that occurrence and everything after it. */
export function reachedParts(pieces: Series[], from?: Position): Reached[] {
  return pieces.slice(from ? pieces.indexOf(from.piece) : 0).map((piece) => {
    const isCut = piece === from?.piece && (firstSlot(piece) ?? from.slot) < from.slot;
    if (!isCut) return { piece, part: piece };
    return {
      piece,
      part: partFrom(piece, from.slot),
      earlier: { series: partBefore(piece, from.slot), cut: from.slot },
    };
  });
}

/** The series, unless it has no occurrence left. */
export function unlessEmpty(series: Series | undefined): Series | undefined {
  return series && firstSlot(series) !== undefined ? series : undefined;
}

/** Text that is the same for two series that mean the same. "Wednesday, Monday" is "Monday, Wednesday". */
export function contentOf({ fields, anchor, rules, deleted, added, edits }: Series): string {
  const sorted = (values: unknown[]): string[] => values.map(canonical).sort();
  const parts = rules.map((rule) =>
    Object.entries(rule).flatMap(([name, value]) => (value === undefined ? [] : [[name, sorted([value].flat())]])),
  );
  return canonical([fields, anchor, parts.map(sorted), sorted(deleted), added, edits]);
}

export function changesAnything({ before, after, later }: SeriesChange): boolean {
  return !after || later !== undefined || contentOf(before) !== contentOf(after);
}
