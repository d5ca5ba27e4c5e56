/** Reminders for a search across apps. */
import { type Page, pageOf } from '../../core/results/page.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { TimeRange } from '../../core/time/moment.ts';
import type { Context } from '../../core/tools/definition.ts';
import { openReminders, viewOf } from '../shared/scope.ts';
import { dueIn, type ListedRow, reminderFilter, sortKey, withinRange } from './filters.ts';
import { findReminders, findWithProjected, presentReminders } from './read.ts';

/**
 * Searches open and completed reminders. With a `range`, it gives those that are due or were completed in it, each
 * once.
 */
export async function searchReminders(
  context: Context,
  { search, detail, limit }: { search: string; detail?: boolean; limit: number },
  range?: Partial<TimeRange>,
): Promise<Page> {
  const scope = await openReminders(context);
  const view = viewOf(scope, detail === true, detail);
  const query = { includeCompleted: true, withNotes: view.seesDetails };
  const matches = reminderFilter({ search, showCompleted: true }, view.seesDetails);
  const found: ListedRow[] = await (range
    ? findWithProjected(scope, query, range, matches)
    : findReminders(scope, query, matches));
  const [isDue, isInRange] = [dueIn(range ?? {}), withinRange(range ?? {})];
  const rows = found.filter((row) => !range || isDue(row) || (row.completedAt && isInRange(row.completedAt)));
  const undated = range && found.filter(({ due, isCompleted }) => due === undefined && !isCompleted).length;
  if (undated) context.warn(`${undated} open reminder(s) with no due date match too. Search without dates for them.`);
  return pageOf({
    input: { limit },
    defaultLimit: limit,
    maxLimit: policyOf(context.policy, 'reminders').maxResults,
    // Reversed, so that the map keeps each reminder's earliest occurrence.
    rows: [...new Map(rows.toReversed().map((row) => [row.id, row])).values()],
    keyOf: (row) => sortKey(row),
    present: (shown) => presentReminders(scope, shown, view),
  });
}
