import { notFound } from '../../core/errors.ts';
import { counted } from '../../core/plural.ts';
import type { ReadResult, ResultRecord } from '../../core/results/envelope.ts';
import { pageOf, pageOfOne } from '../../core/results/page.ts';
import { policyOf } from '../../core/settings/policy.ts';
import { dayOf, formatMoment, formatOptional, startOf, type TimeRange } from '../../core/time/moment.ts';
import { parseRange, rangeOf } from '../../core/time/range.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { Reminder, ReminderRow } from '../../model/types.ts';
import type { ReminderQuery } from '../../stores/store.ts';
import { openReminders, type ReminderScope, type View, viewOf } from '../collections/scope.ts';
import { changedSinceFilter } from '../items/changed-since.ts';
import {
  completionRange,
  dateFilter,
  dueIn,
  dueRange,
  includesCompleted,
  type ListedRow,
  newestCompletedFirst,
  overdueAt,
  type ReminderFilter,
  reminderFilter,
  sortKey,
} from './filters.ts';
import type { ReadInput } from './inputs.ts';
import { reportUnsearchedTags, requireSection, requireStructure } from './native.ts';
import { atOccurrence, duesIn, isRepeating } from './occurrences.ts';
import { reminderRecord } from './record.ts';

const PAGE_SIZE = 50;
/** The most later occurrences of one reminder that a read lists. */
const MAX_PROJECTED = 1_000;

export async function getReminder(scope: ReminderScope, id: string, withFlag?: boolean): Promise<Reminder> {
  const [reminder] = scope.onlyVisible(await scope.store.get([id], { withFlag }));
  if (!reminder) throw notFound('Reminder', id);
  return reminder;
}

async function findAndCount(
  scope: ReminderScope,
  query: ReminderQuery,
  matches: (row: ReminderRow) => boolean,
): Promise<{ rows: ReminderRow[]; earlierCount: number }> {
  const { rows, warnings, earlierCount = 0 } = await scope.store.find(query);
  warnings.forEach(scope.context.warn);
  const { collectionId } = query;
  const matching = rows.filter((row) => (!collectionId || row.collectionId === collectionId) && matches(row));
  return { rows: scope.onlyVisible(matching), earlierCount };
}

export async function findReminders(...query: Parameters<typeof findAndCount>): Promise<ReminderRow[]> {
  return (await findAndCount(...query)).rows;
}

/**
 * As `findReminders`, with the occurrences of repeating reminders that fall in `window` from today on. `query` must
 * reach back to the stored occurrence. A window with no end has each reminder once.
 */
export async function findWithProjected(
  scope: ReminderScope,
  query: ReminderQuery,
  window: Partial<TimeRange>,
  matches: ReminderFilter,
): Promise<ListedRow[]> {
  return withProjected(scope, await findReminders(scope, { ...query, withRules: true }, matches), window);
}

export function withProjected(scope: ReminderScope, rows: ReminderRow[], window: Partial<TimeRange>): ListedRow[] {
  const { now, warn } = scope.context;
  const range = { from: Math.max(window.from ?? 0, startOf(dayOf(now))), to: window.to };
  const isBounded = window.to !== undefined;
  const isInWindow = dueIn(window);
  const repeating = rows.filter(
    (row) =>
      isRepeating(row) &&
      !row.isCompleted &&
      (isBounded || !isInWindow(row)) &&
      range.from < (range.to ?? Number.POSITIVE_INFINITY),
  );
  const projected = repeating.flatMap((row) => {
    if (!row.rules)
      warn(
        `The ${scope.store.name} store cannot read repeat rules, so a repeating reminder shows only on its next date.`,
      );
    const dues = duesIn(row, range, isBounded ? MAX_PROJECTED : 1);
    const last = dues[MAX_PROJECTED - 1];
    if (last) warn(`The ${scope.label(row)} is listed only up to ${formatMoment(last)}. Read on from there for more.`);
    return dues.map((due): ListedRow => ({ ...row, due, isProjected: true }));
  });
  return [...rows, ...projected];
}

function recordFor(scope: ReminderScope, reminder: Reminder, row: ListedRow, view: View): ResultRecord {
  const list = scope.titleOf(reminder);
  if (!row.isProjected || row.due === undefined) return reminderRecord(reminder, list, view);
  const record = reminderRecord(atOccurrence(reminder, row.due), list, view);
  return { ...record, isProjected: true, currentDueDate: formatOptional(reminder.due) };
}

/** The records for one page of rows. Only these reminders are read in full. */
export async function presentReminders(
  scope: ReminderScope,
  rows: ListedRow[],
  view: View,
): Promise<(ResultRecord | undefined)[]> {
  const ids = [...new Set(rows.map(({ id }) => id))];
  const found = ids.length > 0 ? scope.onlyVisible(await scope.store.get(ids, { wereListed: true })) : [];
  const reminders = new Map(found.map((each) => [each.id, each]));
  return rows.map((row) => {
    const reminder = reminders.get(row.id);
    return reminder && recordFor(scope, reminder, row, view);
  });
}

/** The arguments that no row can fail, once the store has applied the list and the dates. */
const NOT_FIELD_FILTERS = [
  'dueWithin',
  'filterList',
  'completed',
  'showCompleted',
  'sort',
  'detail',
  'limit',
  'cursor',
  'timezone',
];

function hasOnlyDateAndListFilters(input: ReadInput): boolean {
  return Object.entries(input).every(([name, value]) => !value || NOT_FIELD_FILTERS.includes(name));
}

async function findMatching(
  scope: ReminderScope,
  input: ReadInput,
  window: Partial<TimeRange> | undefined,
  query: ReminderQuery,
  matches: ReminderFilter,
): Promise<{ rows: ListedRow[]; overdueLeftOut?: number }> {
  const { context } = scope;
  const hasDates = dateFilter(input, context, window);
  const within = completionRange(input, context.now) ? undefined : dueRange(input.dueWithin, context.now);
  const due = input.completed ? within : (window ?? within);
  if (input.completed) {
    const completed = window ?? completionRange(input, context.now) ?? {};
    return { rows: await findReminders(scope, { ...query, due, completed }, (row) => matches(row) && hasDates(row)) };
  }
  // With no lower bound, the stored occurrence is in the range whenever a later one is.
  if (due?.from === undefined)
    return { rows: await findReminders(scope, { ...query, due }, (row) => matches(row) && hasDates(row)) };
  // Someone who asks what is due today would want to know that older reminders are still open.
  const countsOverdue = input.dueWithin === 'today' && !window;
  // A store can do the counting, unless only we can tell which of them match.
  const countBefore = hasOnlyDateAndListFilters(input) ? due.from : undefined;
  const reach = countsOverdue ? { due: { to: due.to }, countBefore } : { due, withEarlierRepeating: true };
  // Only open reminders need the search to reach back, and completed ones are many.
  const [found, completed] = await Promise.all([
    findAndCount(
      scope,
      { ...query, ...reach, includeCompleted: false, withRules: true },
      (row) => !row.isCompleted && matches(row),
    ),
    query.includeCompleted
      ? findReminders(scope, { ...query, due, completed: {} }, (row) => row.isCompleted && matches(row))
      : [],
  ]);
  const open = withProjected(scope, found.rows, due);
  const rows = [...open, ...completed].filter(hasDates);
  if (!countsOverdue) return { rows };
  const listed = new Set(rows.map(({ id }) => id));
  const unlisted = open.filter(overdueAt(context.now)).filter(({ id }) => !listed.has(id));
  return { rows, overdueLeftOut: found.earlierCount + unlisted.length };
}

export async function readReminders(input: ReadInput, context: Context): Promise<ReadResult> {
  const dates = input.id ? undefined : await parseRange(input, context, { isPast: input.completed });
  const window = dates && { from: dates.from, to: dates.to };
  const scope = await openReminders(context);
  const store = scope.store.name;
  const view = viewOf(scope, Boolean(input.id || input.detail), input.detail);
  if (input.id) {
    const reminder = await getReminder(scope, input.id);
    return { store, ...(await pageOfOne(input, reminderRecord(reminder, scope.titleOf(reminder), view))) };
  }
  if (input.filterLocationBased) scope.requireFeature('places', 'filterLocationBased');
  await requireStructure(scope, input);
  if (input.parentId) await getReminder(scope, input.parentId);
  const query: ReminderQuery = {
    collectionId: input.filterList && scope.named(input.filterList).id,
    includeCompleted: includesCompleted(input),
    withNotes: view.seesDetails && Boolean(input.search || input.filterTags),
    withAlarms: input.filterLocationBased,
    withRules: input.filterRecurring,
    withStructure: Boolean(input.filterFlagged || input.filterSection || input.parentId || input.filterTags),
  };
  const passes = reminderFilter(input, view.seesDetails);
  const changed = input.changedSince ? await changedSinceFilter(input.changedSince, context) : undefined;
  const hasFields: ReminderFilter = changed ? (row) => passes(row) && changed.matches(row) : passes;
  const search = input.search
    ? (await import('./text-search.ts')).textSearch(input.search, input, scope, view.seesDetails)
    : undefined;
  const matches: ReminderFilter = search ? (row) => hasFields(row) && search.matches(row) : hasFields;
  const { rows, overdueLeftOut } = await findMatching(scope, input, window, query, matches);
  if (overdueLeftOut)
    context.warn(`This leaves out ${counted(overdueLeftOut, 'overdue reminder')}. See dueWithin: "overdue".`);
  if (input.filterSection && rows.length === 0) {
    const whole = { collectionId: query.collectionId, includeCompleted: true, withStructure: true };
    requireSection(await findReminders(scope, whole, () => true), input.filterSection);
  }
  if (rows.length === 0)
    await search?.explain(async () => (await findMatching(scope, input, window, query, hasFields)).rows);
  if (input.filterTags) await reportUnsearchedTags(scope, rows.length);
  const page = await pageOf({
    input,
    defaultLimit: PAGE_SIZE,
    maxLimit: policyOf(context.policy, 'reminders').maxResults,
    rows,
    keyOf: input.completed && !input.sort ? newestCompletedFirst : (row) => sortKey(row, input.sort),
    present: (shown) => presentReminders(scope, shown, view),
  });
  if (page.records.some(({ isProjected }) => isProjected))
    context.warn(
      'isProjected marks a later occurrence. A write to its id acts on the one at currentDueDate, or on all.',
    );
  const within = dueRange(input.dueWithin, context.now);
  const shown = (dates ?? (within && rangeOf(within.from, within.to)))?.shown;
  return { store, ...page, window: changed ? { ...shown, ...changed.shown } : shown };
}
