/** Deleting a reminder on a store that cannot say beforehand which subtasks go with it. */
import { quote } from '../../core/errors.ts';
import type { Applied, Step } from '../../core/gate/plan.ts';
import { subtasksText } from '../../model/subtasks.ts';
import type { Reminder } from '../../model/types.ts';
import type { ListWatch, Snapshot } from '../../stores/store.ts';
import type { ItemState, ReminderScope } from '../collections/scope.ts';

interface Watched {
  watch: ListWatch;
  states: ItemState[];
  /** The ids of the subtasks that this call's deletes have taken so far. */
  taken: Set<string>;
}

/** One watch for each list of a call, begun just before its first delete. */
const watches = new WeakMap<ReminderScope, Map<string, Promise<Watched | undefined>>>();

function stateOf(scope: ReminderScope, snapshot: Snapshot<Reminder>): ItemState<Reminder> {
  return { ...snapshot, collectionTitle: scope.titleOf(snapshot.item) };
}

function watched(scope: ReminderScope, listId: string): Promise<Watched | undefined> {
  const begin = async (): Promise<Watched | undefined> => {
    const watch = await scope.store.watchList?.(listId);
    return watch && { watch, states: watch.held.map((each) => stateOf(scope, each)), taken: new Set() };
  };
  const lists = watches.get(scope) ?? new Map();
  watches.set(scope, lists);
  if (!lists.has(listId)) lists.set(listId, begin());
  return lists.get(listId);
}

/**
 * Makes a delete step report and journal whatever else leaves the list. `ifTaken` is its result if the reminder has
 * left already.
 */
export function noticingSubtasks(scope: ReminderScope, reminder: Reminder, step: Step, ifTaken: Applied): Step {
  const { id, title, collectionId } = reminder;
  const recorder = scope.itemRecorder;
  return {
    ...step,
    async atRisk() {
      const list = await watched(scope, collectionId);
      return list && { recorder, states: list.states };
    },
    async apply(): Promise<Applied> {
      const list = await watched(scope, collectionId);
      if (list?.taken.has(id)) return ifTaken;
      const applied = await step.apply();
      const subtasks = (await list?.watch.gone())?.filter(({ ref }) => ref.id !== id) ?? [];
      if (subtasks.length === 0) return applied;
      for (const { ref } of subtasks) list?.taken.add(ref.id);
      scope.context.warn(
        `Deleting ${quote(title)} took its ${subtasksText(subtasks.map(({ item }) => item))}. Undo brings subtasks back as ordinary reminders.`,
      );
      return { ...applied, alsoDeleted: { recorder, states: subtasks.map((each) => stateOf(scope, each)) } };
    },
  };
}
