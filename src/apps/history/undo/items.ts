/** Undoing changes to reminders and events: put back the state from before, if the state from after still holds. */
import * as z from 'zod';
import type { Step } from '../../../core/gate/plan.ts';
import { changedSinceError } from '../../../core/journal/adapter-support.ts';
import { type HistoryAdapter, stateGuard } from '../../../core/journal/history-adapter.ts';
import type { Context } from '../../../core/tools/definition.ts';
import type { ItemRef } from '../../../stores/store.ts';
import type { Item, ItemState } from '../../collections/scope.ts';
import { differences } from './compare.ts';
import { type ItemKind, shownRecord } from './content.ts';
import { withoutDrift } from './drift.ts';
import { followUp, mustFollowUp, noteWritten } from './follow-up.ts';
import { discardStep, restoreStep } from './item-steps.ts';
import { type Located, locate } from './locate.ts';
import { findItemRemains } from './remains.ts';
import {
  changedBetween,
  homeOf,
  isAlreadyBack,
  labelOf,
  type Reversal,
  requireAllowed,
  requireUnchanged,
} from './reversal.ts';
import { canSeeCollection, canSeeIn, scopeForUndo } from './scope.ts';

const itemCore = z.object({ id: z.string(), collectionId: z.string(), title: z.string() });
const isItemState = stateGuard<ItemState>({
  item: z.custom<Item>((item) => itemCore.safeParse(item).success),
  collectionTitle: z.string().optional(),
  exceptions: z.string().optional(),
  storeData: z.unknown().optional(),
});

/** The item's address in the journal, asking for the flag and tags if the change wrote them. */
function refOf({ before, known }: Reversal): ItemRef {
  return { ...known.ref, withTags: before?.ref.withTags, withFlag: before?.ref.withFlag ?? known.ref.withFlag };
}

async function deleteCreated(reversal: Reversal, current: ItemState, countsCopies: boolean): Promise<Step> {
  const { scope, kind, undoState } = reversal;
  const { id, occurrence } = current.ref;
  const dependents = (await scope.store.dependents?.(id)) ?? [];
  if (dependents.some((each) => !undoState.leaving.has(each)))
    throw changedSinceError(labelOf(reversal), 'it now has subtasks, which would be deleted with it');
  if (occurrence === undefined) {
    undoState.leaving.add(id);
    undoState.destinations.delete(id);
  }
  return discardStep(scope, kind, current, undoState, countsCopies);
}

async function restoreEarlier(reversal: Reversal, before: ItemState, { ref, current, copies }: Located): Promise<Step> {
  const { scope, kind, undoState } = reversal;
  const collectionId = homeOf(reversal, before);
  if (!undoState.revived.has(collectionId)) {
    if (!scope.collection(collectionId))
      throw changedSinceError(labelOf(reversal), `its ${scope.nouns.collection} no longer exists`);
    scope.writable(collectionId);
  }
  undoState.destinations.set(ref.id, collectionId);
  const losses = await scope.checkWrite(current?.item, { ...before.item, collectionId });
  const restoration = { before, ref, current, collectionId, countsCopies: copies.length > 0 };
  const step = restoreStep(scope, kind, restoration, undoState.revived);
  return { ...step, irreversible: [...(step.irreversible ?? []), ...losses] };
}

/** The steps that take the item from where it was found back to its state before the change. */
async function stepsFrom(reversal: Reversal, located: Located): Promise<Step[]> {
  const { scope, kind, undoState, before } = reversal;
  const { current, copies } = located;
  requireAllowed(reversal, current);
  const steps = copies.map((copy) => discardStep(scope, kind, copy, undoState));
  for (const copy of copies) undoState.leaving.add(copy.ref.id);
  if (before) steps.push(await restoreEarlier(reversal, before, located));
  else if (current) steps.push(await deleteCreated(reversal, current, copies.length > 0));
  return steps;
}

async function undoFromStore(reversal: Reversal): Promise<Step[]> {
  const { scope, undoState, known } = reversal;
  const located = await locate(scope, refOf(reversal), homeOf(reversal, known), undoState);
  if (isAlreadyBack(reversal, located)) return [];
  if (located.current) requireUnchanged(reversal, located.current);
  return stepsFrom(reversal, located);
}

async function undo(reversal: Reversal): Promise<Step[]> {
  const { before, after } = reversal;
  if (before && after && changedBetween(reversal, before, after).length === 0) return [];
  const steps = mustFollowUp(reversal)
    ? await followUp(reversal, refOf(reversal), { stepsFrom, undoFromStore })
    : await undoFromStore(reversal);
  if (steps.length > 0) noteWritten(reversal);
  return steps;
}

export function itemHistory<Kind extends Item>(context: Context, kind: ItemKind<Kind>): HistoryAdapter<ItemState> {
  const { app, summaryFields } = kind;
  return {
    isState: isItemState,
    summaryFields,
    canSee: (transition, state, entry, remapping) =>
      canSeeCollection(context, app, state.item.collectionId, { transition, entry, remapping }),
    canSeeIn: (...place) => canSeeIn(context, app, ...place),
    findRemains: async (creation, interruption) =>
      findItemRemains(await scopeForUndo(context, app, creation), creation, interruption),
    isGone: async (transition, id) => !(await (await scopeForUndo(context, app, transition)).stateOf({ id })),
    show: (state, askedForDetail) => shownRecord(context, kind, state, askedForDetail),
    isUnchanged: (earlier, later) =>
      differences(earlier, { ...later, item: withoutDrift(earlier.item, later.item, false) }).length === 0,
    async undo(transition, step, undoState) {
      const scope = await scopeForUndo(context, app, transition);
      const { before, after } = transition;
      const known = after ?? before;
      return known ? undo({ scope, kind, step, undoState, before, after, known }) : [];
    },
  };
}
