import { notFound } from '../../core/errors.ts';
import type { ReadResult, ResultRecord } from '../../core/results/envelope.ts';
import { pageOf, pageOfOne } from '../../core/results/page.ts';
import { policyOf } from '../../core/settings/policy.ts';
import { parseWindow } from '../../core/time/parse.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { Reminder, ReminderRow } from '../../model/types.ts';
import type { ReminderQuery } from '../../stores/store.ts';
import { openReminders, type ReminderScope, type View, viewOf } from '../shared/scope.ts';
import { dueRange, filterFor, sortKey } from './filters.ts';
import type { ReadInput } from './inputs.ts';
import { qualifyTagSearch, requireSection, requireStructure } from './native.ts';
import { reminderRecord } from './record.ts';

const PAGE_SIZE = 50;

export async function getReminder(scope: ReminderScope, id: string, withFlag?: boolean): Promise<Reminder> {
  const [reminder] = scope.onlyVisible(await scope.store.get([id], { withFlag }));
  if (!reminder) throw notFound('Reminder', id);
  return reminder;
}

export async function findReminders(
  scope: ReminderScope,
  query: ReminderQuery,
  matches: (row: ReminderRow) => boolean,
): Promise<ReminderRow[]> {
  const { rows, warnings } = await scope.store.find(query);
  warnings.forEach(scope.context.warn);
  const { collectionId } = query;
  return scope.onlyVisible(rows.filter((row) => (!collectionId || row.collectionId === collectionId) && matches(row)));
}

/** Full details are read for these rows alone. */
export async function presentReminders(
  scope: ReminderScope,
  rows: ReminderRow[],
  view: View,
): Promise<(ResultRecord | undefined)[]> {
  const reminders =
    rows.length > 0
      ? scope.onlyVisible(
          await scope.store.get(
            rows.map(({ id }) => id),
            { wereListed: true },
          ),
        )
      : [];
  const records = new Map(reminders.map((each) => [each.id, reminderRecord(each, scope.titleOf(each), view)]));
  return rows.map(({ id }) => records.get(id));
}

export async function readReminders(input: ReadInput, context: Context): Promise<ReadResult> {
  const window = !input.id && (input.startDate || input.endDate) ? await parseWindow(input, context) : undefined;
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
    includeCompleted: input.showCompleted === true,
    due: window ? { from: window.from, to: window.to } : dueRange(input.dueWithin, context.now),
    withNotes: view.details && Boolean(input.search || input.filterTags),
    withAlarms: input.filterLocationBased,
    withRules: input.filterRecurring,
    withStructure: Boolean(input.filterFlagged || input.filterSection || input.parentId || input.filterTags),
  };
  const rows = await findReminders(scope, query, filterFor(input, context.now, window, view.details));
  if (input.filterSection && rows.length === 0) {
    const whole = { collectionId: query.collectionId, includeCompleted: true, withStructure: true };
    requireSection(await findReminders(scope, whole, () => true), input.filterSection);
  }
  if (input.filterTags) await qualifyTagSearch(scope, rows.length);
  const page = await pageOf({
    input,
    defaultLimit: PAGE_SIZE,
    maxLimit: policyOf(context.policy, 'reminders').maxResults,
    rows,
    keyOf: (row) => sortKey(row, input.sort),
    present: (shown) => presentReminders(scope, shown, view),
  });
  return { store, ...page, window: window?.shown };
}
