/** Undoing changes to reminders and events: put back the state from before, if the state from after still holds. */

import * as z from 'zod';
import { differingFields } from '../../../core/digest.ts';
import { hasCode, quote } from '../../../core/errors.ts';
import type { Step } from '../../../core/gate/plan.ts';
import { forbidden } from '../../../core/gate/validate.ts';
import type { JournalStep, Transition } from '../../../core/journal/entry.ts';
import type { HistoryAdapter, UndoState } from '../../../core/journal/history-adapter.ts';
import { stateGuard } from '../../../core/journal/history-adapter.ts';
import type { ResultRecord } from '../../../core/results/envelope.ts';
import { effectRefusal } from '../../../core/settings/policy.ts';
import type { Context } from '../../../core/tools/definition.ts';
import type { ItemRef, OccurrenceCopy } from '../../../stores/store.ts';
import { NO_SERIES_WRITES } from '../../shared/restrictions.ts';
import { removesOccurrences } from '../../shared/rules/compare.ts';
import type { Item, ItemState, Scope } from '../../shared/scope.ts';
import { changedSinceError, describeChange } from '../../shared/undo.ts';
import { comparedContent, differInDetails, type ItemKind, shownRecord } from './content.ts';
import { withoutDrift } from './drift.ts';
import { discardStep, restoreStep } from './item-steps.ts';
import { fieldsInDoubt, findItemRemains, interruptionAt } from './remains.ts';
import { canSeeCollection, canSeeIn, scopeForUndo } from './scope.ts';

interface Located {
  ref: ItemRef;
  current?: ItemState;
  /** Events that stand in for this series' deleted occurrences. They are deleted when the series is put back. */
  copies: ItemState[];
}

const itemCore = z.object({ id: z.string(), collectionId: z.string(), title: z.string() });
const isItemState = stateGuard<ItemState>({
  item: z.custom<Item>((item) => itemCore.safeParse(item).success),
  collectionTitle: z.string().optional(),
  exceptions: z.string().optional(),
  native: z.unknown().optional(),
});

async function locate(
  scope: Scope,
  subject: string,
  { id: oldId, occurrence, withFlag, withTags }: ItemRef,
  { remapping, entry, leaving }: UndoState,
): Promise<Located> {
  const id = remapping.follow(subject, oldId);
  const live: [OccurrenceCopy, ItemState][] = [];
  for (const copy of remapping.copiesOf(subject, id, entry.id)) {
    const state =
      occurrence === undefined || copy.occurrence === occurrence ? await scope.stateOf({ id: copy.id }) : undefined;
    if (state && !leaving.has(copy.id)) live.push([copy, state]);
  }
  const standIn = occurrence === undefined ? undefined : live[0]?.[1];
  if (standIn) return { ref: standIn.ref, current: standIn, copies: [] };
  const current = await scope.stateOf(
    { id, occurrence, withFlag, withTags },
    live.map(([copy]) => copy),
  );
  return { ref: { id, occurrence, withFlag, withTags }, current, copies: live.map(([, state]) => state) };
}

/** As `locate`, but picks the copy in the collection `home` if another collection has gained one since the change. */
function locateInHome(
  scope: Scope,
  subject: string,
  ref: ItemRef,
  home: string,
  undoState: UndoState,
): Promise<Located> {
  return locate(scope, subject, ref, undoState).catch((error) => {
    const isAmbiguous = hasCode(error, 'ambiguous');
    const id = isAmbiguous && scope.store.idOfCopy?.(undoState.remapping.follow(subject, ref.id), home);
    if (!id) throw error;
    return locate(scope, subject, { ...ref, id }, undoState);
  });
}

function howChanged({ context }: Scope, kind: ItemKind, then: ItemState, now: ItemState, names: string[]): string {
  const [shownThen, shownNow] = [shownRecord(context, kind, then), shownRecord(context, kind, now)];
  const visible = differingFields(shownThen, shownNow).filter((name) => names.includes(name));
  if (visible.length > 0) return describeChange(shownThen, shownNow, visible);
  return names.includes('exceptions') && 'occurrence' in now.item
    ? 'some of its occurrences, or a field that is not shown here, differ'
    : 'a field that is not shown here differs';
}

function isWholeSeries({ app }: Scope, state: ItemState | undefined): boolean {
  if (!state || app !== 'calendar' || state.ref.occurrence !== undefined) return false;
  return Boolean(state.item.rules?.length) || ('occurrence' in state.item && state.item.occurrence !== undefined);
}

function requireAllowed(scope: Scope, states: (ItemState | undefined)[], replacesDetails: boolean): void {
  const { context, access } = scope;
  if (context.policy.isPrivate && states.some((state) => isWholeSeries(scope, state)))
    throw forbidden('This undo', NO_SERIES_WRITES);
  if (replacesDetails && !access.details) throw forbidden('This undo', 'it would replace text that is hidden');
}

async function undo(
  scope: Scope,
  kind: ItemKind,
  transition: Transition<ItemState>,
  step: JournalStep,
  undoState: UndoState,
): Promise<Step[]> {
  const { before, after } = transition;
  const known = after ?? before;
  if (!known) return [];
  const home = ({ item }: ItemState): string => undoState.remapping.follow(scope.nouns.collection, item.collectionId);
  const differences = (a: ItemState, b: ItemState): string[] => differingFields(content(a), content(b));
  const content = (state: ItemState): ResultRecord =>
    comparedContent(kind, state, home(state), known.ref.occurrence !== undefined);
  if (before && after && differences(before, after).length === 0) return [];

  const { ref, current, copies } = await locateInHome(
    scope,
    transition.subject,
    { ...known.ref, withTags: before?.ref.withTags, withFlag: before?.ref.withFlag ?? known.ref.withFlag },
    home(known),
    undoState,
  );
  const label = `${scope.nouns.item} ${quote(known.item.title)}`;
  const interruption = interruptionAt(undoState, step, transition.subject, ref.id);
  // Some moves and changes of a series are made by deleting the item and making it anew.
  const wasDeleted =
    (!after && (step.outcome === 'applied' || step.verb === 'delete')) ||
    (Boolean(interruption?.step.creations?.length) && !interruption?.laterWrites(transition.subject, ref.id).stand);
  if (!current && before && !wasDeleted) throw changedSinceError(label, 'it no longer exists');
  if (!current && !before) scope.context.warn(`The ${label} no longer exists, so it was left out.`);
  if (current ? before && differences(before, current).length === 0 : !before) {
    // A series that was shifted since has a plain occurrence in this place, and the changed one in another.
    if (current && ref.occurrence !== undefined && step.outcome === 'applied' && !undoState.isResumed)
      throw changedSinceError(label, 'its series no longer has that change at this occurrence');
    return [];
  }
  if (current) {
    const inDoubt = interruption ? fieldsInDoubt(interruption, transition.subject, known.item, current.item) : [];
    const settled = { ...current, item: withoutDrift(known.item, current.item, !before) };
    const changed = differences(known, settled).filter((name) => !inDoubt.includes(name));
    if (changed.length > 0) throw changedSinceError(label, howChanged(scope, kind, known, current, changed));
    scope.writable(current.item.collectionId);
  }
  requireAllowed(
    scope,
    [before, current],
    before !== undefined && current !== undefined && differInDetails(content(before), content(current)),
  );

  if (before && current && 'end' in before.item && 'end' in current.item && isWholeSeries(scope, current)) {
    const refusal = effectRefusal(scope.context.policy, scope.app, 'delete');
    if (refusal && removesOccurrences(current.item, before.item, scope.context.now))
      throw forbidden('This undo', refusal);
  }
  if (isWholeSeries(scope, current) && !isWholeSeries(scope, before))
    scope.requireFeature('seriesRemoval', 'this undo');

  const steps = copies.map((copy) => discardStep(scope, kind, copy, undoState));
  for (const copy of copies) undoState.leaving.add(copy.ref.id);
  if (!before) {
    const dependents = (await scope.store.dependents?.(ref.id)) ?? [];
    if (dependents.some((id) => !undoState.leaving.has(id)))
      throw changedSinceError(label, 'it now has subtasks, which would be deleted with it');
    undoState.leaving.add(ref.id);
    return current ? [...steps, discardStep(scope, kind, current, undoState)] : steps;
  }
  const collectionId = home(before);
  if (!undoState.revived.has(collectionId)) {
    if (!scope.collection(collectionId))
      throw changedSinceError(label, `its ${scope.nouns.collection} no longer exists`);
    scope.writable(collectionId);
  }
  const losses = await scope.checkWrite(current?.item, { ...before.item, collectionId });
  const restoring = restoreStep(scope, kind, { before, ref, current, collectionId }, undoState.revived);
  return [...steps, { ...restoring, irreversible: [...(restoring.irreversible ?? []), ...losses] }];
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
    undo: async (transition, step, undoState) =>
      undo(await scopeForUndo(context, app, transition), kind, transition, step, undoState),
  };
}
