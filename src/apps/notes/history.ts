/** What history keeps of a note: its title, folder and length, and never its text. */

import * as z from 'zod';
import { toAppError } from '../../core/errors.ts';
import type { JournalTarget } from '../../core/gate/plan.ts';
import type { State } from '../../core/journal/entry.ts';
import type { HistoryAdapter } from '../../core/journal/history-adapter.ts';
import { stateGuard } from '../../core/journal/history-adapter.ts';
import type { Context } from '../../core/tools/definition.ts';
import { NoteScope } from './scope.ts';

export interface NoteState extends State {
  title: string;
  folderId: string;
  characters: number;
}

/** The database can lag behind a write, so the state comes from what the script read back. */
export function noteTarget(current: () => NoteState): JournalTarget {
  const recorder = { subject: 'note', store: 'scripted', origin: 'notes', snapshot: async () => current() };
  return { recorder, ref: current().ref };
}

export async function noteHistory(context: Context): Promise<HistoryAdapter<NoteState>> {
  const leaveOut = (error: unknown): undefined => {
    context.warn(`Changes to notes were left out, as Notes cannot be read (${toAppError(error).code}).`);
  };
  const scope = await NoteScope.open(context).catch(leaveOut);
  return {
    isState: stateGuard<NoteState>({ title: z.string(), folderId: z.string(), characters: z.number() }),
    canSee: async (_transition, state) =>
      scope?.folderById(state.folderId) !== undefined &&
      (await scope.source.hasLeft(state.ref.id).catch(leaveOut)) === false,
    show(state) {
      const { ref, title, folderId, characters } = state;
      return { id: ref.id, title, folder: scope?.folderById(folderId)?.title, characters };
    },
  };
}
