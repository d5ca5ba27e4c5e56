/** Brings what an older release journalled into today's form, as it is read. The files are never rewritten. */
import type { Transition } from './entry.ts';

interface StoredState {
  native?: { whole?: StoredState };
  storeData?: unknown;
}

/** Before version 3, a snapshot's `storeData` was named `native`. EventKit's may hold another snapshot, as `whole`. */
function renameStoreData(state: StoredState | undefined): void {
  if (!state?.native) return;
  renameStoreData(state.native.whole);
  state.storeData = state.native;
  delete state.native;
}

export function migrate(transition: Transition): Transition {
  for (const state of [transition.before, transition.after]) renameStoreData(state as StoredState | undefined);
  return transition;
}
