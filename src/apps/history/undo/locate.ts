/** Finding what a reminder or an event has become since a change, through the new ids that it may have had. */
import { hasCode } from '../../../core/errors.ts';
import type { UndoState } from '../../../core/journal/history-adapter.ts';
import type { ItemRef, OccurrenceCopy } from '../../../stores/store.ts';
import type { ItemState, Scope } from '../../collections/scope.ts';

export interface Located {
  /** Where the item is, or was last. */
  ref: ItemRef;
  current?: ItemState;
  /** Events that stand in for this series' deleted occurrences. They are deleted when the series is put back. */
  copies: ItemState[];
}

/**
 * EventKit cannot put a deleted occurrence back, so an undo makes it an event of its own. Say the lesson of 9 March was
 * deleted and that was undone. An undo of an earlier change to that lesson must find the new event, and one of an
 * earlier change to the series must count the new event as the lesson of 9 March.
 */
async function locateById(
  scope: Scope,
  { id: oldId, occurrence, withFlag, withTags }: ItemRef,
  { remapping, entry, leaving }: UndoState,
): Promise<Located> {
  const subject = scope.nouns.item;
  const id = remapping.follow(subject, oldId);
  const live: [OccurrenceCopy, ItemState][] = [];
  for (const copy of remapping.copiesOf(subject, id, entry.id)) {
    const state =
      occurrence === undefined || copy.occurrence === occurrence ? await scope.stateOf({ id: copy.id }) : undefined;
    if (state && !leaving.has(copy.id)) live.push([copy, state]);
  }
  const standIn = occurrence === undefined ? undefined : live[0]?.[1];
  if (standIn) return { ref: standIn.ref, current: standIn, copies: [] };
  const ref = { id, occurrence, withFlag, withTags };
  const current = await scope.stateOf(
    ref,
    live.map(([copy]) => copy),
  );
  return { ref, current, copies: live.map(([, state]) => state) };
}

/** If another collection has gained a copy of the item since the change, this picks the one in the collection `home`. */
export function locate(scope: Scope, ref: ItemRef, home: string, undoState: UndoState): Promise<Located> {
  return locateById(scope, ref, undoState).catch((error) => {
    const isAmbiguous = hasCode(error, 'ambiguous');
    const id = isAmbiguous && scope.store.idOfCopy?.(undoState.remapping.follow(scope.nouns.item, ref.id), home);
    if (!id) throw error;
    return locateById(scope, { ...ref, id }, undoState);
  });
}
