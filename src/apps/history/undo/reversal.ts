/** One change to one reminder or event that is being taken back, and the checks that decide whether it may be. */
import { differingFields } from '../../../core/digest.ts';
import { quote } from '../../../core/errors.ts';
import { forbidden } from '../../../core/gate/input/validate.ts';
import { changedSinceError, describeChange } from '../../../core/journal/adapter-support.ts';
import type { JournalStep } from '../../../core/journal/entry.ts';
import type { UndoState } from '../../../core/journal/history-adapter.ts';
import { effectRefusal } from '../../../core/settings/policy.ts';
import type { ItemState, Scope } from '../../collections/scope.ts';
import { NO_SERIES_WRITES } from '../../items/restrictions.ts';
import { removesOccurrences } from '../../items/rules/compare.ts';
import { type ComparedField, differences, fieldOfRecord, isDetail } from './compare.ts';
import { type ItemKind, shownRecord } from './content.ts';
import { withoutDrift } from './drift.ts';
import type { Located } from './locate.ts';
import { fieldsInDoubt, interruptionAt } from './remains.ts';

export interface Reversal {
  scope: Scope;
  kind: ItemKind;
  step: JournalStep;
  undoState: UndoState;
  /** The state to go back to. Absent if the change created the item. */
  before?: ItemState;
  /** The state that the change left. Absent if it deleted the item, or never reported back. */
  after?: ItemState;
  /** The latest state that the journal has: `after`, or else `before`. */
  known: ItemState;
}

export function labelOf({ scope, known }: Reversal): string {
  return `${scope.nouns.item} ${quote(known.item.title)}`;
}

/** The id that a state's collection has now, which is another if it was deleted and brought back. */
export function homeOf({ scope, undoState }: Reversal, { item }: ItemState): string {
  return undoState.remapping.follow(scope.nouns.collection, item.collectionId);
}

/** An occurrence shows its series' rules, which are no part of a change to that occurrence. */
export function changedBetween(reversal: Reversal, a: ItemState, b: ItemState): ComparedField[] {
  const isOccurrence = reversal.known.ref.occurrence !== undefined;
  const isSameHome = homeOf(reversal, a) === homeOf(reversal, b);
  return differences(a, b).filter(
    (name) => !(name === 'rules' && isOccurrence) && !(name === 'collectionId' && isSameHome),
  );
}

/** Whether the change itself removed the item, and not somebody afterwards. */
function wasDeletedByChange({ scope, step, undoState, after }: Reversal, id: string): boolean {
  if (!after && (step.outcome === 'applied' || step.verb === 'delete')) return true;
  // Some moves and changes of a series delete the item and make it anew, and may have been stopped in between.
  const interruption = interruptionAt(undoState, step, scope.nouns.item, id);
  return Boolean(interruption?.step.creations?.length) && !interruption?.laterWrites(scope.nouns.item, id).stand;
}

/** Whether the item is already as it was before the change. Throws if it is gone for some other reason. */
export function isAlreadyBack(reversal: Reversal, { ref, current }: Located): boolean {
  const { scope, step, undoState, before } = reversal;
  if (!current) {
    if (before && !wasDeletedByChange(reversal, ref.id))
      throw changedSinceError(labelOf(reversal), 'it no longer exists');
    if (!before) scope.context.warn(`The ${labelOf(reversal)} no longer exists, so it was left out.`);
    return !before;
  }
  if (!before || changedBetween(reversal, before, current).length > 0) return false;
  // An occurrence can look untouched when it is not. Say a daily lesson was renamed for 9 March, and the series was then
  // shifted by a day. The renamed lesson is now on 10 March, and the plain one on 9 March came from 8 March.
  if (ref.occurrence !== undefined && step.outcome === 'applied' && !undoState.isResumed)
    throw changedSinceError(labelOf(reversal), 'its series no longer has that change at this occurrence');
  return true;
}

function howChanged({ scope, kind, known }: Reversal, current: ItemState, changed: ComparedField[]): string {
  const [then, now] = [shownRecord(scope.context, kind, known), shownRecord(scope.context, kind, current)];
  const visible = differingFields(then, now).filter((name) => changed.some((field) => field === fieldOfRecord(name)));
  if (visible.length > 0) return describeChange(then, now, visible);
  return changed.includes('exceptions') && 'occurrence' in current.item
    ? 'some of its occurrences, or a field that is not shown here, differ'
    : 'a field that is not shown here differs';
}

/** Throws `conflict` if someone has edited the item since the change, as the undo would overwrite that. */
export function requireUnchanged(reversal: Reversal, current: ItemState, except: ComparedField[] = []): void {
  const { scope, step, undoState, before, known } = reversal;
  const interruption = interruptionAt(undoState, step, scope.nouns.item, current.ref.id);
  const inDoubt = interruption ? fieldsInDoubt(interruption, scope.nouns.item, known.item, current.item) : [];
  const settled = { ...current, item: withoutDrift(known.item, current.item, !before) };
  const changed = changedBetween(reversal, known, settled).filter((name) => ![...inDoubt, ...except].includes(name));
  if (changed.length > 0) throw changedSinceError(labelOf(reversal), howChanged(reversal, current, changed));
}

function isWholeSeries({ app }: Scope, state: ItemState | undefined): boolean {
  if (!state || app !== 'calendar' || state.ref.occurrence !== undefined) return false;
  return Boolean(state.item.rules?.length) || ('occurrence' in state.item && state.item.occurrence !== undefined);
}

/** An undo may do nothing that the policy, or the store, would refuse to an ordinary write. */
export function requireAllowed(reversal: Reversal, current: ItemState | undefined): void {
  const { scope, before } = reversal;
  const { policy, now } = scope.context;
  if (current) scope.writable(current.item.collectionId);
  if (policy.isPrivate && (isWholeSeries(scope, before) || isWholeSeries(scope, current)))
    throw forbidden('This undo', NO_SERIES_WRITES);
  if (!current) return;
  if (before && !scope.access.details && differences(before, current).some(isDetail))
    throw forbidden('This undo', 'it would replace text that is hidden');
  if (!isWholeSeries(scope, current)) return;
  const refusal = effectRefusal(policy, scope.app, 'delete');
  if (refusal && before && 'end' in before.item && 'end' in current.item) {
    if (removesOccurrences(current.item, before.item, now)) throw forbidden('This undo', refusal);
  }
  if (!isWholeSeries(scope, before)) scope.requireFeature('seriesRemoval', 'this undo');
}
