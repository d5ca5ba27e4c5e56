/** Undoing changes to lists and calendars, with the same steps that their own tools use. */

import { quote } from '../../../core/errors.ts';
import { forbidden } from '../../../core/gate/input/validate.ts';
import type { Applied, Step } from '../../../core/gate/plan.ts';
import { changedSinceError, describeChange, requireEffect } from '../../../core/journal/adapter-support.ts';
import type { JournalStep, Transition } from '../../../core/journal/entry.ts';
import type { HistoryAdapter, UndoState } from '../../../core/journal/history-adapter.ts';
import { sameName } from '../../../core/names.ts';
import type { StoreApp } from '../../../core/settings/policy.ts';
import type { Context } from '../../../core/tools/definition.ts';
import type { Collection } from '../../../model/types.ts';
import { collectionRecord } from '../../collections/record.ts';
import type { CollectionState, Scope } from '../../collections/scope.ts';
import { collectionCreateStep, collectionDeleteStep, collectionUpdateStep } from '../../collections/write.ts';
import { NO_COLLECTION_WRITES } from '../../items/restrictions.ts';
import { interruptionAt } from './remains.ts';
import { canSeeCollection, canSeeIn, isCollectionState, scopeForUndo } from './scope.ts';

/**
 * The fields that someone has changed. EventKit gives a colourless list a colour of its own choosing, which does not
 * count.
 */
function differences(then: Collection, now: Collection): string[] {
  return [
    ...(then.title === now.title ? [] : ['title']),
    ...(then.color === now.color || !then.color ? [] : ['color']),
  ];
}

/** Getting a collection's items back matters more than a free name, so a clash is only a warning. */
function warnOfNamesake(scope: Scope, title: string, id: string): void {
  if (scope.collections.some((other) => other.id !== id && sameName(other.title, title))) {
    scope.context.warn(
      `Another ${scope.nouns.collection} is now also named ${quote(title)}. Tell them apart by id, or rename one.`,
    );
  }
}

function withResult(step: Step, result: string, then?: (applied: Applied) => Partial<Applied>): Step {
  return {
    ...step,
    async apply(): Promise<Applied> {
      const applied = await step.apply();
      return {
        ...applied,
        ...then?.(applied),
        changed: undefined,
        records: applied.records.map((record) => ({ ...record, result })),
      };
    },
  };
}

function revive(scope: Scope, { title, color, account }: Collection, id: string, { revived }: UndoState): Step {
  revived.set(id, undefined);
  return withResult(collectionCreateStep(scope, { title, color, account }, id), 'restored', ({ created }) => {
    const to = created?.[0]?.ref ?? { id };
    revived.set(id, to.id);
    return to.id === id ? {} : { moves: [{ subject: scope.nouns.collection, from: { id }, to }] };
  });
}

async function remove(
  scope: Scope,
  current: Collection,
  label: string,
  { leaving, destinations }: UndoState,
): Promise<Step> {
  requireEffect(scope.context, scope.app, 'delete');
  const contents = await scope.store.contents(current.id);
  const staying = [...new Set([...contents, ...destinations.keys()])].filter(
    (id) => !leaving.has(id) && (destinations.get(id) ?? current.id) === current.id,
  );
  if (staying.length > 0) throw changedSinceError(label, `it now holds ${staying.length} more ${scope.nouns.item}(s)`);
  const step = withResult(await collectionDeleteStep(scope, current, []), 'deleted');
  return contents.length > 0 ? { ...step, consent: ['delete-lists'] } : step;
}

async function undo(
  scope: Scope,
  transition: Transition<CollectionState>,
  step: JournalStep,
  undoState: UndoState,
): Promise<Step[]> {
  if (scope.context.policy.isPrivate) throw forbidden('This undo', NO_COLLECTION_WRITES);
  const [before, after] = [transition.before?.collection, transition.after?.collection];
  const known = after ?? before;
  if (!known) return [];
  const id = undoState.remapping.follow(transition.subject, known.id);
  const current = scope.collection(id);
  const label = `${scope.nouns.collection} ${quote(known.title)}`;
  if (before && before.title !== current?.title) warnOfNamesake(scope, before.title, id);
  if (!current) {
    if (before && after) throw changedSinceError(label, 'it no longer exists');
    return before ? [revive(scope, before, id, undoState)] : [];
  }
  if (before && (before.color ?? '') === (current.color ?? '') && before.title === current.title) return [];
  // A name and a colour may take a write each.
  const isInDoubt =
    before &&
    interruptionAt(undoState, step, transition.subject, id)?.laterWrites(transition.subject, id).stand === false;
  const expected = isInDoubt ? current : known;
  const changed = differences(expected, current);
  if (changed.length > 0) throw changedSinceError(label, describeChange({ ...expected }, { ...current }, changed));
  return [
    before
      ? withResult(collectionUpdateStep(scope, current, before), 'restored')
      : await remove(scope, current, label, undoState),
  ];
}

export function collectionHistory(context: Context, app: StoreApp): HistoryAdapter<CollectionState> {
  return {
    isState: isCollectionState,
    canSee: (transition, state, entry, remapping) =>
      canSeeCollection(context, app, state.ref.id, { transition, entry, remapping }),
    canSeeIn: (...place) => canSeeIn(context, app, ...place),
    async findRemains(creation, { wasMadeElsewhere }) {
      const { subject, title, except = [] } = creation;
      const collection = (await scopeForUndo(context, app, creation)).collections.find(
        (each) => each.title === title && !except.includes(each.id) && !wasMadeElsewhere(subject, each.id),
      );
      return { added: collection && { ref: { id: collection.id }, collection } };
    },
    isUnchanged: (earlier, later) => differences(earlier.collection, later.collection).length === 0,
    show: (state) => collectionRecord(state.collection, app),
    undo: async (transition, step, undoState) =>
      undo(await scopeForUndo(context, app, transition), transition, step, undoState),
  };
}
