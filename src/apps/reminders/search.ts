/** Reminders for a search across apps. */
import { pageOf } from '../../core/results/page.ts';
import type { Finder } from '../../core/search/finder.ts';
import type { Query } from '../../core/search/query.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { TimeRange } from '../../core/time/moment.ts';
import type { Context } from '../../core/tools/definition.ts';
import { openReminders, viewOf } from '../collections/scope.ts';
import { dueIn, type ListedRow, sortKey, withinRange } from './filters.ts';
import { findReminders, presentReminders, withProjected } from './read.ts';
import { mentioning } from './text-search.ts';

export { mentioning };

/**
 * Searches open and completed reminders, also by the name of their list. With a `range`, it gives those that are due or
 * were completed in it, each once.
 */
export async function reminderFinder(context: Context, detail?: boolean, range?: Partial<TimeRange>): Promise<Finder> {
  const scope = await openReminders(context);
  const view = viewOf(scope, detail === true, detail);
  const wanted = { includeCompleted: true, withNotes: view.seesDetails, withRules: range !== undefined };
  const all = await findReminders(scope, wanted, () => true);
  const matching = (query: Query): ListedRow[] => all.filter(mentioning(query, view.seesDetails, scope));
  const [isDue, isInRange] = [dueIn(range ?? {}), withinRange(range ?? {})];
  function dated(rows: ListedRow[]): ListedRow[] {
    if (!range) return rows;
    const within = withProjected(scope, rows, range).filter(
      (row) => isDue(row) || (row.completedAt && isInRange(row.completedAt)),
    );
    // Reversed, so that the map keeps each reminder's earliest occurrence.
    return [...new Map(within.toReversed().map((row) => [row.id, row])).values()];
  }
  return {
    count: (query) => dated(matching(query)).length,
    first({ query }, limit) {
      const found = matching(query);
      const undated = range && found.filter(({ due, isCompleted }) => due === undefined && !isCompleted).length;
      if (undated)
        context.warn(`${undated} open reminder(s) with no due date match too. Search without dates for them.`);
      const saysIt = mentioning(query, view.seesDetails);
      return pageOf({
        input: { limit },
        defaultLimit: limit,
        maxLimit: policyOf(context.policy, 'reminders').maxResults,
        rows: dated(found),
        // Those that match only by their list come last.
        keyOf: (row) => [Number(!saysIt(row)), ...sortKey(row)],
        present: (shown) => presentReminders(scope, shown, view),
      });
    },
  };
}
