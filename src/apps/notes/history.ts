/** How history shows writes to notes, and undoes replacements and moves. */
import * as z from 'zod';
import { quote, toAppError } from '../../core/errors.ts';
import { forbidden } from '../../core/gate/input/validate.ts';
import type { Step } from '../../core/gate/plan.ts';
import { asRestored, changedSinceError, requireEffect } from '../../core/journal/adapter-support.ts';
import type { Transition } from '../../core/journal/entry.ts';
import { type HistoryAdapter, stateGuard } from '../../core/journal/history-adapter.ts';
import type { Context } from '../../core/tools/definition.ts';
import { moveStep } from './move.ts';
import { findPiece, replaceStep } from './replace.ts';
import { readForRewrite } from './rewrite.ts';
import { NoteScope } from './scope.ts';
import type { NoteState } from './state.ts';
import { NO_REPLACING } from './tools.ts';

const isState = stateGuard<NoteState>({
  title: z.string(),
  folderId: z.string(),
  characters: z.number().optional(),
  piece: z.object({ text: z.string(), at: z.number(), around: z.string() }).optional(),
});

async function undo(scope: NoteScope, { before, after }: Transition<NoteState>): Promise<Step[]> {
  if (!before) return [];
  const { id } = before.ref;
  const label = `note ${quote(before.title)}`;
  const home = scope.folderById(before.folderId);
  if (!home) throw changedSinceError(label, 'its folder is not available');
  if (!before.piece) {
    const now = after ? scope.folderById(after.folderId) : (await scope.get(id)).folder;
    return now && now !== home ? [asRestored(moveStep(scope, { id, title: before.title }, now, home))] : [];
  }
  if (scope.context.policy.isPrivate) throw forbidden('This undo', NO_REPLACING);
  const note = await readForRewrite(scope, id);
  const found = findPiece(note, before.piece, after?.piece?.text);
  if (!found) throw changedSinceError(label, 'the text that was put in cannot be found for certain');
  return found.removed === found.inserted ? [] : [asRestored(replaceStep(scope, note, found))];
}

export async function noteHistory(context: Context): Promise<HistoryAdapter<NoteState>> {
  const leaveOut = (error: unknown): undefined => {
    context.warn(`Changes to notes were left out, as Notes cannot be read (${toAppError(error).code}).`);
  };
  const scope = await NoteScope.open(context).catch(leaveOut);
  return {
    isState,
    async canSee(_transition, { ref, folderId, piece }) {
      const visibility = scope?.folderById(folderId) && (await scope.source.visibility(ref.id).catch(leaveOut));
      return visibility === 'visible' || (visibility === 'locked' && !piece);
    },
    show: ({ ref, title, folderId, characters, piece }) => ({
      id: ref.id,
      title,
      folder: scope?.folderById(folderId)?.title,
      characters,
      text: piece?.text,
    }),
    async undo(transition) {
      requireEffect(context, 'notes', 'write');
      return undo(scope ?? (await NoteScope.open(context)), transition);
    },
  };
}
