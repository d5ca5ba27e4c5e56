/** Moving a note to another folder of its account, which does not rewrite it. */
import { AppError, quote } from '../../core/errors.ts';
import { type Applied, type Plan, planEach, type Step } from '../../core/gate/plan.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { VisibleFolder } from './folders.ts';
import { lockedNote, NoteScope } from './scope.ts';
import { notesScript } from './scripting/source.ts';
import { type NoteState, noteTarget } from './state.ts';
import type { MoveInput } from './tools.ts';

const REFUSALS = {
  missing: ['conflict', 'Notes no longer shows the note in that folder, so it was not moved. Read it again.'],
  shared: [
    'unsupported',
    'One of the folders is shared, so a move would change who can see the note. Move it in Notes.',
  ],
  ignored: [
    'outcome_unknown',
    'Notes took the move, but does not show the note in that folder. Look in Notes before repeating this.',
  ],
} as const;

export function moveStep(
  scope: NoteScope,
  { id, title }: { id: string; title: string },
  from: VisibleFolder,
  to: VisibleFolder,
): Step {
  if (from.account !== to.account) {
    throw new AppError(
      'unsupported',
      `${quote(to.title)} is in another account, where the note would be a copy that may lack some of it. Move it in Notes.`,
    );
  }
  let state: NoteState = { ref: { id }, title, folderId: from.id };
  const before = { id, title, folder: from.title };
  return {
    verb: 'update',
    changesNothing: from.id === to.id,
    label: `note ${quote(title)} in ${quote(from.title)}`,
    before,
    after: { ...before, folder: to.title },
    touches: [noteTarget(() => state)],
    async apply(): Promise<Applied> {
      if (from.id === to.id) return { records: [before], changed: [] };
      const moved = await notesScript(scope.context).write('move', { id, place: from, to });
      if (moved === 'locked') throw lockedNote(title);
      if (typeof moved === 'string') throw new AppError(REFUSALS[moved][0], REFUSALS[moved][1]);
      state = { ...state, folderId: to.id };
      return { records: [scope.record({ ...moved, folderId: to.id, isLocked: false })], changed: ['folder'] };
    },
  };
}

export async function planMove(inputs: MoveInput[], context: Context): Promise<Plan> {
  const scope = await NoteScope.open(context);
  const steps = await planEach(inputs, async (input) => {
    const { note, folder } = await scope.get(input.id);
    return moveStep(scope, note, folder, scope.folder(input.folder, folder.account));
  });
  return { store: 'scripted', steps };
}
