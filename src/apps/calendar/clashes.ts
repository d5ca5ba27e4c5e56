/** Warns when a write makes a duplicate or an overlap. */
import { hasCode, quote } from '../../core/errors.ts';
import { fold } from '../../core/names.ts';
import { shortId } from '../../core/short-id.ts';
import {
  addDays,
  dayOf,
  endOf,
  formatMoment,
  type Instant,
  overlaps,
  startOf,
  type TimeRange,
} from '../../core/time/moment.ts';
import { ruleDays } from '../../ical/time/rule-days.ts';
import type { EventFields, EventRow } from '../../model/types.ts';
import type { EventTarget } from '../../stores/store.ts';
import type { EventScope } from '../shared/scope.ts';
import { isBusy } from './busy.ts';
import { findEvents } from './read.ts';
import { onDay, type Times } from './times.ts';

const OVERLAPS_NAMED = 3;
const CHECKED_DAYS = 366;

/** An event as a call will leave it, and what it takes the place of. */
export interface PlannedEvent {
  fields: EventFields;
  replaces?: EventTarget;
}

function isReplaced(row: EventRow, { id, occurrence, future }: EventTarget): boolean {
  if (row.id !== id || occurrence === undefined) return row.id === id;
  return future ? startOf(row.occurrence ?? row.start) >= startOf(occurrence) : row.occurrence === occurrence;
}

/** When a planned event takes place: its first occurrence, and for a series those of the coming year too. */
function timesOf(fields: EventFields, now: Instant): Times[] {
  if (!fields.rules?.length) return [fields];
  const first = dayOf(fields.start, fields.timeZone);
  const from = [addDays(first, 1), dayOf(now)].sort()[1] ?? first;
  return [fields, ...ruleDays(fields, from, addDays(from, CHECKED_DAYS)).map((day) => onDay(fields, day))];
}

function rangeOf({ start, end }: Times): TimeRange {
  return { from: startOf(start), to: Math.max(endOf(end), startOf(start) + 1) };
}

/** The stored events around these times, which are in order. */
async function eventsAround(scope: EventScope, [first, ...later]: TimeRange[]): Promise<EventRow[]> {
  if (!first) return [];
  try {
    const rows = await findEvents(scope, first);
    const listed = later.length > 0 ? await scope.store.listedRange?.() : undefined;
    const from = Math.max(later[0]?.from ?? 0, first.to);
    const to = Math.min(later.at(-1)?.to ?? 0, listed?.to ?? Number.POSITIVE_INFINITY);
    const more = from < to ? await findEvents(scope, { from, to }) : [];
    return [...rows, ...more.filter((row) => !overlaps(row, first))];
  } catch (error) {
    // A store may be able to write at a date that it cannot list.
    if (!hasCode(error, 'unsupported')) throw error;
    scope.context.warn(`Overlaps were not checked. ${error.message}`);
    return [];
  }
}

/** Warns of duplicates and overlaps in the calendar as it will be. */
export async function warnOfClashes(scope: EventScope, planned: PlannedEvent[]): Promise<void> {
  const replaced = planned.flatMap(({ replaces }) => replaces ?? []);
  const added: EventRow[] = [];
  for (const { fields, replaces } of planned) {
    const isOneOccurrence = replaces?.occurrence !== undefined && !replaces.future;
    const times = isOneOccurrence ? [fields] : timesOf(fields, scope.context.now);
    const ranges = times.map(rangeOf);
    const stored = (await eventsAround(scope, ranges)).filter((row) => !replaced.some((each) => isReplaced(row, each)));
    const others = [...stored, ...added].filter((row) => {
      const { from, to } = rangeOf(row);
      return ranges.some((range) => from < range.to && to > range.from);
    });
    warnOfOthers(scope, fields, others);
    added.push(...times.map(({ start, end }) => ({ ...fields, start, end, id: replaces?.id ?? '' })));
  }
}

function warnOfOthers(scope: EventScope, draft: EventFields, others: EventRow[]): void {
  const name = (row: EventRow): string =>
    `${scope.label(row)} at ${formatMoment(row.start)} (${row.id ? `id ${quote(shortId(row.id))}` : 'also in this call'})`;
  const twin = others.find(
    ({ title, start }) => start === draft.start && fold(title.trim()) === fold(draft.title.trim()),
  );
  if (twin) scope.context.warn(`This looks like a duplicate of the ${name(twin)}.`);
  if (draft.availability === 'free') return;
  const isTwin = ({ id, title }: EventRow): boolean => id === twin?.id && title === twin.title;
  const clashes = others
    .filter(
      (row) => !isTwin(row) && startOf(row.start) < endOf(row.end) && isBusy(row, scope.collection(row.collectionId)),
    )
    .sort((a, b) => startOf(a.start) - startOf(b.start));
  for (const row of clashes.slice(0, OVERLAPS_NAMED))
    scope.context.warn(`${quote(draft.title)} overlaps the ${name(row)}.`);
  if (clashes.length > OVERLAPS_NAMED)
    scope.context.warn(`${quote(draft.title)} overlaps ${clashes.length - OVERLAPS_NAMED} more events.`);
}
