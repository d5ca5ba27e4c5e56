/** The pieces that a call to several occurrences reaches. */
import { canonical } from '../../../core/digest.ts';
import { notFound } from '../../../core/errors.ts';
import { type Day, dayOf } from '../../../core/time/moment.ts';
import type { Position } from '../../../model/series/change.ts';
import { namesakesBeside } from '../../../model/series/pieces.ts';
import { asWhole, type Series, slotStarting } from '../../../model/series/series.ts';
import type { EventScope } from '../../collections/scope.ts';
import type { Selection } from '../write/target.ts';
import { namesakesWarning } from './effect.ts';
import { type Direction, loadPieces } from './pieces.ts';

export interface ReachedSeries {
  /** The piece that the call addresses. */
  own: Series;
  /** The pieces in order. Those before `own` are missing if the call cannot reach them. */
  pieces: Series[];
  named?: Position;
  isFromNamed: boolean;
}

export async function reachedSeries(
  scope: EventScope,
  selection: Selection,
  directions?: Direction[],
  upTo?: Day,
): Promise<ReachedSeries> {
  const { series, named, isFromNamed = false } = selection;
  const occurrence = named?.occurrence;
  const day = upTo ?? (occurrence === undefined ? undefined : dayOf(occurrence));
  const searched = directions ?? (isFromNamed ? ['later'] : ['earlier', 'later']);
  const found = await loadPieces(scope, series.id, searched, day);
  const { own } = found;
  const pieces = found.pieces.slice(isFromNamed ? found.pieces.indexOf(own) : 0);
  const namesakes = namesakesBeside(found.pieces, found.others);
  const leftOut = searched.flatMap((direction) => namesakes[direction]);
  if (leftOut.length > 0) scope.context.warn(namesakesWarning(leftOut));
  if (occurrence === undefined) return { own, pieces, isFromNamed };
  const slot = slotStarting(own, occurrence);
  if (slot === undefined) throw notFound('Event', series.id);
  return { own, pieces, named: { piece: own, slot }, isFromNamed };
}

/** One piece as a whole, for the steps and checks that take one event at a time. */
export function selectionOf(scope: EventScope, piece: Series): Selection {
  return { reach: 'series', target: { id: piece.fields.id }, series: scope.redact(asWhole(piece)) };
}

/**
 * A read lists each piece under its own id, so a bulk call may well name several pieces of one series. The first then
 * reaches them all. This tells whether an earlier item has asked the same of the same series.
 */
export function repeatDetector(): (input: { id: string }, series: ReachedSeries) => boolean {
  const seen = new Set<string>();
  return ({ id: _, ...asked }, { own, pieces }) => {
    const keyOf = ({ fields }: Series): string => canonical([fields.id, asked]);
    if (seen.has(keyOf(own))) return true;
    for (const piece of pieces) seen.add(keyOf(piece));
    return false;
  };
}
