import { AppError, quote } from '../../core/errors.ts';
import { fold } from '../../core/names.ts';
import { shortId } from '../../core/short-id.ts';
import { endOf, formatMoment, isDay, overlaps, startOf } from '../../core/time/moment.ts';
import type { Collection, EventFields, EventRow } from '../../model/types.ts';
import type { EventTarget } from '../../stores/store.ts';
import type { EventScope } from '../shared/scope.ts';
import { findEvents } from './read.ts';

const OVERLAPS_NAMED = 3;

/**
 * Whether an event takes up its time. Free, cancelled and declined ones do not, nor do birthdays and the all-day
 * events of a subscribed feed. Any other all-day event does if it is marked busy or unavailable.
 */
export function isBusy(
  row: Pick<EventRow, 'start' | 'availability' | 'status' | 'isDeclined' | 'isUnmarked'>,
  calendar: Collection | undefined,
): boolean {
  if (row.availability === 'free' || row.status === 'canceled' || row.isDeclined || calendar?.feed === 'birthdays')
    return false;
  return (
    !isDay(row.start) ||
    (!calendar?.feed && !row.isUnmarked && (row.availability === 'busy' || row.availability === 'unavailable'))
  );
}

/** An event as a call will leave it, and what it takes the place of. */
export interface PlannedEvent {
  fields: EventFields;
  replaces?: EventTarget;
}

function isReplaced(row: EventRow, { id, occurrence, future }: EventTarget): boolean {
  if (row.id !== id || occurrence === undefined) return row.id === id;
  return future ? startOf(row.occurrence ?? row.start) >= startOf(occurrence) : row.occurrence === occurrence;
}

/** Warns of duplicates and overlaps in the calendar as it will be. For a series, only its first occurrence is looked at. */
export async function warnOfClashes(scope: EventScope, planned: PlannedEvent[]): Promise<void> {
  for (const [index, { fields }] of planned.entries()) {
    const earlier = planned.slice(0, index).map(({ fields, replaces }) => ({ ...fields, id: replaces?.id ?? '' }));
    await warnOfOne(
      scope,
      fields,
      earlier,
      (row) => !planned.some(({ replaces }) => replaces && isReplaced(row, replaces)),
    );
  }
}

async function warnOfOne(
  scope: EventScope,
  draft: EventFields,
  added: EventRow[],
  stays: (row: EventRow) => boolean,
): Promise<void> {
  const from = startOf(draft.start);
  const range = { from, to: Math.max(endOf(draft.end), from + 1) };
  const others = await findEvents(scope, range).then(
    (rows) => [...rows.filter(stays), ...added.filter((row) => overlaps(row, range))],
    (error) => {
      // A store may be able to write at a date that it cannot list.
      if (!(error instanceof AppError && error.code === 'unsupported')) throw error;
      scope.context.warn(`Overlaps were not checked. ${error.message}`);
      return [];
    },
  );
  const name = (row: EventRow): string =>
    `${scope.label(row)} at ${formatMoment(row.start)} (${row.id ? `id ${quote(shortId(row.id))}` : 'also in this call'})`;
  const twin = others.find(
    ({ title, start }) => start === draft.start && fold(title.trim()) === fold(draft.title.trim()),
  );
  if (twin) scope.context.warn(`This looks like a duplicate of the ${name(twin)}.`);
  if (draft.availability === 'free') return;
  const clashes = others.filter(
    (row) => row !== twin && startOf(row.start) < endOf(row.end) && isBusy(row, scope.collection(row.collectionId)),
  );
  for (const row of clashes.slice(0, OVERLAPS_NAMED))
    scope.context.warn(`${quote(draft.title)} overlaps the ${name(row)}.`);
  if (clashes.length > OVERLAPS_NAMED)
    scope.context.warn(`${quote(draft.title)} overlaps ${clashes.length - OVERLAPS_NAMED} more events.`);
}
