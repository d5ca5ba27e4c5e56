/**
 * Says in a read that a series goes on under another id. Without that, Tuesdays that were split on 2 February would
 * look as if they ended on the 1st.
 */
import { hasCode } from '../../../core/errors.ts';
import { shortId } from '../../../core/short-id.ts';
import type { TimeRange } from '../../../core/time/moment.ts';
import { joined } from '../../../core/time/moment.ts';
import { expandRules } from '../../../ical/time/series-rules.ts';
import { endingOf, haveSameTitle, nextPieces, rivalsReach } from '../../../model/series/pieces.ts';
import { isEndless, periodOf, plainSeries, type Series } from '../../../model/series/series.ts';
import type { CalendarEvent } from '../../../model/types.ts';
import type { EventScope } from '../../collections/scope.ts';
import { loadPieces, repeatingRowsIn } from './pieces.ts';

function hasEnd({ rules = [] }: CalendarEvent): boolean {
  return rules.length > 0 && !isEndless({ rules });
}

/** The series without their exceptions, which EventKit could find only by listing years of events. */
async function outlines({ store }: EventScope, ids: string[]): Promise<Series[]> {
  const events = await store.get([...new Set(ids)].map((id) => ({ id })));
  return events.map((event) => plainSeries(event, expandRules));
}

/** Where the first two occurrences of the next piece would show. */
function rangeAfter(series: Series): TimeRange[] {
  const ending = endingOf(series);
  return ending ? [{ from: ending.last - rivalsReach(series), to: ending.limit + periodOf(series.rules) }] : [];
}

/** The series with these ids, and the others in their calendar that may be pieces of them. */
async function withCandidates(scope: EventScope, collectionId: string, ids: string[]): Promise<Series[]> {
  if (scope.store.relatives) return scope.store.relatives(collectionId, ids);
  const ending = await outlines(scope, ids);
  const others: string[] = [];
  for (const range of joined(ending.flatMap(rangeAfter))) {
    for (const { id, title } of await repeatingRowsIn(scope, collectionId, range))
      if (!ids.includes(id) && ending.some(({ fields }) => haveSameTitle(fields.title, title))) others.push(id);
  }
  return [...ending, ...(await outlines(scope, others))];
}

/** A series whose rule cannot be expanded, or that has just gone, must not cost the reader the whole page. */
function noneIfUnreadable(error: unknown): undefined {
  if (hasCode(error, 'not_found') || hasCode(error, 'store_error')) return undefined;
  throw error;
}

/** For the events of a page, the short id under which each series goes on after its end, by the series' own id. */
export async function continuationIds(scope: EventScope, events: CalendarEvent[]): Promise<Map<string, string>> {
  const ending = events.filter(hasEnd);
  const found = new Map<string, string>();
  for (const collectionId of new Set(ending.map((event) => event.collectionId))) {
    const ids = ending.filter((event) => event.collectionId === collectionId).map(({ id }) => id);
    const next = await withCandidates(scope, collectionId, ids).then(nextPieces).catch(noneIfUnreadable);
    for (const [earlier, later] of next ?? []) found.set(earlier.fields.id, shortId(later.fields.id));
  }
  return found;
}

/** The same for one series. It looks as far as a write does, so it also finds a piece whose first weeks were skipped. */
export async function continuationId(scope: EventScope, event: CalendarEvent): Promise<string | undefined> {
  const found = hasEnd(event) ? await loadPieces(scope, event.id, ['later']).catch(noneIfUnreadable) : undefined;
  const next = found?.pieces[found.pieces.indexOf(found.own) + 1];
  return next && shortId(next.fields.id);
}

/** The ids of all that a person sees as this event: for a series, those of its pieces. */
export async function pieceIds(scope: EventScope, { id, occurrence }: CalendarEvent): Promise<string[]> {
  if (occurrence === undefined) return [id];
  const found = await loadPieces(scope, id, ['earlier', 'later']).catch(noneIfUnreadable);
  return found?.pieces.map(({ fields }) => fields.id) ?? [id];
}
