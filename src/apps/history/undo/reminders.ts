import { requireEffect } from '../../../core/journal/adapter-support.ts';
import type { HistoryAdapter } from '../../../core/journal/history-adapter.ts';
import type { Context } from '../../../core/tools/definition.ts';
import type { Reminder } from '../../../model/types.ts';
import type { ItemState } from '../../collections/scope.ts';
import { removesOccurrences } from '../../items/rules/compare.ts';
import { reminderRecord } from '../../reminders/index.ts';
import { collectionHistory } from './collections.ts';
import { itemHistory } from './items.ts';

/**
 * Whether going from one state to the other removes occurrences. The rules are compared from both due dates, so that
 * rules which only followed a move, or only had their day written out, lose nothing.
 */
function losesOccurrences(from: Reminder, to: Reminder, now: number): boolean {
  const start = from.due ?? from.start;
  if (start === undefined) return false;
  const wanted = { ...to, start: to.due ?? start };
  return [start, wanted.start].every((each) => removesOccurrences({ ...from, start: each }, wanted, now));
}

export function reminderHistory(context: Context): HistoryAdapter<ItemState> {
  const history = itemHistory<Reminder>(context, {
    app: 'reminders',
    record: reminderRecord,
    summaryFields: ['list', 'dueDate', 'startDate'],
  });
  return {
    ...history,
    async undo(transition, ...rest) {
      const steps = (await history.undo?.(transition, ...rest)) ?? [];
      const [before, after] = [transition.before?.item, transition.after?.item] as (Reminder | undefined)[];
      if (steps.length > 0 && before && after && losesOccurrences(after, before, context.now))
        requireEffect(context, 'reminders', 'delete');
      return steps;
    },
  };
}

export function listHistory(context: Context): HistoryAdapter {
  return collectionHistory(context, 'reminders');
}
