/** The `search` of a read of reminders. */
import { quote } from '../../core/errors.ts';
import { explainEmpty } from '../../core/search/explain.ts';
import { matcherOf } from '../../core/search/match.ts';
import { parseSearch } from '../../core/search/parse.ts';
import type { Query } from '../../core/search/query.ts';
import type { ReminderScope } from '../collections/scope.ts';
import { includesCompleted, type ListedRow, type ReminderFilter } from './filters.ts';
import type { ReadInput } from './inputs.ts';

export interface TextSearch {
  matches: ReminderFilter;
  /** Warns why nothing matched. `unsearched` gives the rows of the same read without its search. */
  explain(unsearched: () => Promise<ListedRow[]>): Promise<void>;
}

const OPERATORS = {
  instead: {
    in: 'filterList',
    list: 'filterList',
    tag: 'filterTags',
    label: 'filterTags',
    due: 'dueWithin, or startDate and endDate',
    priority: 'filterPriority',
    is: 'completed, filterFlagged or dueWithin',
  },
};

/** With `lists`, the name of a reminder's list counts as part of its text. */
export function mentioning(query: Query, seesNotes: boolean, lists?: Pick<ReminderScope, 'titleOf'>): ReminderFilter {
  const matches = matcherOf(query);
  return (row) => matches([row.title, seesNotes ? row.notes : undefined, lists?.titleOf(row)]);
}

export function textSearch(text: string, input: ReadInput, scope: ReminderScope, seesNotes: boolean): TextSearch {
  const search = parseSearch(text, OPERATORS);
  const { warn } = scope.context;
  return {
    matches: mentioning(search.query, seesNotes),
    async explain(unsearched) {
      let rows: ListedRow[] | undefined;
      const count = async (query: Query): Promise<number> => {
        rows ??= await unsearched();
        return rows.filter(mentioning(query, seesNotes)).length;
      };
      (await explainEmpty(search, 'reminders_read', count)).forEach(warn);
      if (!includesCompleted(input) && (input.completed ?? input.showCompleted) === undefined)
        warn('Only open reminders were searched. showCompleted: true includes completed ones.');
      const isNamed = matcherOf(search.query);
      const list = input.filterList ? undefined : scope.collections.find(({ title }) => isNamed([title]));
      if (list) warn(`A list has that name. To read it, give filterList: ${quote(list.title)} in place of search.`);
    },
  };
}
