/** Loading the pieces of a series from a store. `model/series/pieces.ts` says what counts as a piece. */
import { notFound } from '../../../core/errors.ts';
import type { Day, TimeRange } from '../../../core/time/moment.ts';
import { DAY } from '../../../core/time/zone.ts';
import { endingOf, haveSameTitle, piecesAmong, rivalsReach } from '../../../model/series/pieces.ts';
import { periodOf, type Series } from '../../../model/series/series.ts';
import type { EventRow } from '../../../model/types.ts';
import type { EventScope } from '../../collections/scope.ts';

/** How far from a split the nearest occurrence of the other piece is looked for. Those in between may be deleted. */
const LOOKED_AROUND = 92 * DAY;

export type Direction = 'earlier' | 'later';

/** The occurrences of series that a calendar shows in a range. */
export async function repeatingRowsIn(
  { store }: EventScope,
  collectionId: string,
  range: TimeRange,
): Promise<EventRow[]> {
  // A store may be able to change a series at dates that it cannot list.
  const { from, to } = (await store.listedRange?.()) ?? range;
  const listable = { from: Math.max(from, range.from), to: Math.min(to, range.to) };
  const { rows } = listable.from < listable.to ? await store.find({ ...listable, collectionId }) : { rows: [] };
  return rows.filter((row) => row.collectionId === collectionId && row.occurrence !== undefined);
}

/** Where a piece before or after this one would show. */
function rangeBeside(series: Series, direction: Direction): TimeRange | undefined {
  const reach = Math.max(LOOKED_AROUND, 2 * periodOf(series.rules));
  if (direction === 'earlier') return { from: series.anchor - reach, to: series.anchor + rivalsReach(series) };
  const ending = endingOf(series);
  return ending && { from: ending.last - rivalsReach(series), to: ending.missed + reach };
}

async function seriesBeside(
  scope: EventScope,
  series: Series,
  direction: Direction,
  known: Set<string>,
  upTo?: Day,
): Promise<Series[]> {
  const { store } = scope;
  const { id, collectionId, title } = series.fields;
  if (store.relatives) return (await store.relatives(collectionId, [id])).filter(({ fields }) => !known.has(fields.id));
  const range = rangeBeside(series, direction);
  const rows = range ? await repeatingRowsIn(scope, collectionId, range) : [];
  const namesakes = rows.filter((row) => !known.has(row.id) && haveSameTitle(row.title, title));
  const found: Series[] = [];
  for (const otherId of new Set(namesakes.map((row) => row.id))) {
    const other = await store.series(otherId, upTo);
    if (other) found.push(other);
  }
  return found;
}

/**
 * The series with this id, and its pieces in the directions asked for, in order. `others` are all the other series that
 * were looked at. `upTo` is as for `EventStore.series`.
 */
export async function loadPieces(
  scope: EventScope,
  id: string,
  directions: Direction[],
  upTo?: Day,
): Promise<{ own: Series; pieces: Series[]; others: Series[] }> {
  const own = await scope.store.series(id, upTo);
  if (!own) throw notFound('Event', id);
  const others: Series[] = [];
  let pieces = [own];
  for (const direction of directions) {
    // Each piece that is found may lead to one more.
    for (let edge: Series | undefined, searched: Series | undefined; ; searched = edge) {
      edge = pieces.at(direction === 'earlier' ? 0 : -1);
      if (!edge || edge === searched) break;
      const known = new Set([own, ...others].map(({ fields }) => fields.id));
      others.push(...(await seriesBeside(scope, edge, direction, known, upTo)));
      pieces = piecesAmong(own, others);
    }
  }
  return { own, pieces, others };
}
