/** Warns when a write makes a duplicate or an overlap. */
import { quote } from '../../../core/errors.ts';
import { fold } from '../../../core/names.ts';
import { shortId } from '../../../core/short-id.ts';
import {
  addDays,
  dayOf,
  endOf,
  formatMoment,
  type Instant,
  startOf,
  type TimeRange,
} from '../../../core/time/moment.ts';
import { ruleDays } from '../../../ical/time/rule-days.ts';
import type { EventFields, EventRow } from '../../../model/types.ts';
import type { ItemRef } from '../../../stores/store.ts';
import type { EventScope } from '../../collections/scope.ts';
import { isBusy } from '../busy.ts';
import { travelTo } from '../travel.ts';
import { eventsAround, rangeOf, Timeline } from './timeline.ts';
import { onDay, type Times } from './times.ts';

const OVERLAPS_NAMED = 3;
/** Without a limit, 200 daily series at one hour would have seven million overlaps counted. */
const OVERLAPS_COUNTED = 1_000;
const CHECKED_DAYS = 366;

/** An event as a call will leave it, and what it takes the place of. */
export interface PlannedEvent {
  fields: EventFields;
  /** With `future`, that occurrence and all later ones. */
  replaces?: ItemRef & { future?: boolean };
  /** The times that a change to a series newly takes up, in order. */
  times?: Times[];
}

function isReplaced(row: EventRow, { id, occurrence, future }: NonNullable<PlannedEvent['replaces']>): boolean {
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

/** An event that is stored, or that an earlier item of the call will make. */
interface Neighbour extends TimeRange {
  row: EventRow;
  takesTime: boolean;
  /** The range is the journey to the event. */
  isTravel?: boolean;
}

/** Warns of duplicates and overlaps in the calendar as it will be. */
export async function warnOfClashes(scope: EventScope, planned: PlannedEvent[]): Promise<void> {
  const timeline = new Timeline<Neighbour>();
  const add = (row: EventRow): void => {
    const takesTime = startOf(row.start) < endOf(row.end) && isBusy(row, scope.collection(row.collectionId));
    const { from, to } = rangeOf(row);
    timeline.add({ from, to, row, takesTime });
    const journey = travelTo(scope, row);
    if (journey) timeline.add({ ...journey, row, takesTime: true, isTravel: true });
  };
  const drafts = planned.map(({ fields, replaces, times: taken }) => {
    const isOneOccurrence = replaces?.occurrence !== undefined && !replaces.future;
    const times = taken ?? (isOneOccurrence ? [fields] : timesOf(fields, scope.context.now));
    return { fields, id: replaces?.id ?? '', times, ranges: times.map(rangeOf) };
  });
  const replaced = planned.flatMap(({ replaces }) => replaces ?? []);
  const stored = await eventsAround(
    scope,
    drafts.map(({ ranges }) => ranges),
  );
  for (const row of stored) if (!replaced.some((each) => isReplaced(row, each))) add(row);
  for (const { fields, id, times, ranges } of drafts) {
    warnOfOthers(scope, fields, timeline.overlapping(ranges));
    const { collectionId, title, availability } = fields;
    for (const { start, end } of times) add({ id, collectionId, title, availability, start, end });
  }
}

/** The earliest neighbours, until enough overlaps have been counted. */
function firstOf(neighbours: Iterable<Neighbour>, draft: EventFields): { others: Neighbour[]; isAll: boolean } {
  const { to: firstEnd } = rangeOf(draft);
  const others: Neighbour[] = [];
  let count = 0;
  for (const neighbour of neighbours) {
    // A duplicate starts with the first occurrence, so all that overlap that one are looked at.
    if (count >= OVERLAPS_COUNTED && neighbour.from >= firstEnd) return { others, isAll: false };
    others.push(neighbour);
    if (neighbour.takesTime) count++;
  }
  return { others, isAll: true };
}

function warnOfOthers(scope: EventScope, draft: EventFields, neighbours: Iterable<Neighbour>): void {
  const { others, isAll } = firstOf(neighbours, draft);
  const name = (row: EventRow): string =>
    `${scope.label(row)} at ${formatMoment(row.start)} (${row.id ? `id ${quote(shortId(row.id))}` : 'also in this call'})`;
  const twin = others.find(
    ({ row }) => row.start === draft.start && fold(row.title.trim()) === fold(draft.title.trim()),
  )?.row;
  if (twin) scope.context.warn(`This looks like a duplicate of the ${name(twin)}.`);
  if (draft.availability === 'free') return;
  const isTwin = ({ id, title }: EventRow): boolean => id === twin?.id && title === twin.title;
  const met = new Set(others.flatMap(({ row, isTravel }) => (isTravel ? [] : row)));
  const clashes = others
    .filter(({ row, takesTime, isTravel }) => takesTime && !isTwin(row) && !(isTravel && met.has(row)))
    .sort((a, b) => a.from - b.from);
  for (const { row, isTravel } of clashes.slice(0, OVERLAPS_NAMED))
    scope.context.warn(`${quote(draft.title)} overlaps the ${isTravel ? 'travel time before the ' : ''}${name(row)}.`);
  if (clashes.length > OVERLAPS_NAMED)
    scope.context.warn(
      `${quote(draft.title)} overlaps ${isAll ? '' : 'at least '}${clashes.length - OVERLAPS_NAMED} more events.`,
    );
}
