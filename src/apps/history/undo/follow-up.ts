/**
 * Undoing a change to an item that an earlier step of the same undo also writes. Say one change renamed a series, the
 * next moved its lesson of 9 March, and both are undone together. The series can be compared with what the renaming left
 * only once the lesson is back in its place. So its step is previewed from the journal, and planned from the store when
 * its turn comes.
 */
import { AppError, NOTHING_WRITTEN } from '../../../core/errors.ts';
import type { Applied, Step } from '../../../core/gate/plan.ts';
import { occurrencesOverlap } from '../../../core/journal/entry.ts';
import type { UndoState } from '../../../core/journal/history-adapter.ts';
import type { ItemRef } from '../../../stores/store.ts';
import type { Located } from './locate.ts';
import { type Reversal, requireUnchanged } from './reversal.ts';

interface Planners {
  stepsFrom(reversal: Reversal, located: Located): Promise<Step[]>;
  undoFromStore(reversal: Reversal): Promise<Step[]>;
}

function presentId({ scope, undoState, known }: Reversal): string {
  return undoState.remapping.follow(scope.nouns.item, known.ref.id);
}

export function noteWritten(reversal: Reversal): void {
  const { written } = reversal.undoState;
  const id = presentId(reversal);
  written.set(id, [...(written.get(id) ?? []), reversal.known.ref.occurrence]);
}

/**
 * Whether an earlier step of this undo writes the same item. A step for the lesson of 9 March affects the series and
 * that lesson, but not the lesson of 16 March. An interrupted change is never previewed from the journal, because the
 * journal does not know how far it got.
 */
export function mustFollowUp(reversal: Reversal): boolean {
  const { undoState, known } = reversal;
  const written = undoState.written.get(presentId(reversal)) ?? [];
  return undoState.interruptions.size === 0 && written.some((other) => occurrencesOverlap(other, known.ref.occurrence));
}

/** Steps on single occurrences leave the series' own text alone, so an edit to that is seen before anything is written. */
async function requireSeriesUnchanged(reversal: Reversal, ref: ItemRef): Promise<void> {
  const { scope, undoState, after } = reversal;
  if (!after || ref.occurrence !== undefined || undoState.written.get(ref.id)?.includes(undefined)) return;
  const current = await scope.stateOf(ref);
  if (current) requireUnchanged(reversal, current, ['exceptions', 'start', 'end', 'rules']);
}

/** The undo as it stands when a step's turn comes: what the earlier steps planned is done, under its new ids. */
function midway(undoState: UndoState): UndoState {
  const remapping = undoState.remappingSoFar();
  return { ...undoState, remapping, revived: new Map(), leaving: new Set(), written: new Map(), isResumed: true };
}

async function applyNow(reversal: Reversal, { undoFromStore }: Planners): Promise<Applied> {
  const steps = await undoFromStore({ ...reversal, undoState: midway(reversal.undoState) }).catch((error) => {
    // Earlier steps have been applied, so the error must not say that nothing was.
    if (!(error instanceof AppError)) throw error;
    throw new AppError(error.code, error.message.replace(NOTHING_WRITTEN, '').replace(' Nothing was undone.', ''));
  });
  let applied: Applied = { records: [] };
  for (const step of steps) {
    applied = await step.apply();
    if (applied.failure) break;
  }
  // All but the last step delete events that stood in for the series' occurrences.
  const copies = steps.slice(0, -1).flatMap(({ touches }) => touches.flatMap(({ state }) => state ?? []));
  const recorder = reversal.scope.itemRecorder;
  return copies.length > 0 ? { ...applied, alsoDeleted: { recorder, states: copies } } : applied;
}

export async function followUp(reversal: Reversal, journalled: ItemRef, planners: Planners): Promise<Step[]> {
  const { scope, undoState, after } = reversal;
  const ref = { ...journalled, id: presentId(reversal) };
  await requireSeriesUnchanged(reversal, ref);
  const collectionId = after && undoState.remapping.follow(scope.nouns.collection, after.item.collectionId);
  const expected = after && collectionId ? { ...after, ref, item: { ...after.item, collectionId } } : undefined;
  const [preview] = await planners.stepsFrom(reversal, { ref, current: expected, copies: [] });
  if (!preview) return [];
  // The events that stand in for the series' occurrences go with this step, so they do not keep its calendar in use.
  if (ref.occurrence === undefined)
    for (const { id } of undoState.remapping.copiesOf(scope.nouns.item, ref.id, undoState.entry.id))
      undoState.leaving.add(id);
  const target = {
    recorder: scope.itemRecorder,
    get ref(): ItemRef {
      const { id, ...rest } = journalled;
      const remapping = undoState.remappingSoFar();
      const now = remapping.follow(scope.nouns.item, id);
      const copies = remapping.copiesOf(scope.nouns.item, now, undoState.entry.id);
      const standIn = copies.find(({ occurrence }) => occurrence === rest.occurrence);
      return standIn ? { id: standIn.id } : { ...rest, id: now };
    },
  };
  return [
    { ...preview, isFollowUp: true, touches: expected ? [target] : [], apply: () => applyNow(reversal, planners) },
  ];
}
