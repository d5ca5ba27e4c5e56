/** What history keeps of a note: its title, folder and length, and of its text only a piece that was replaced. */
import type { JournalTarget } from '../../core/gate/plan.ts';
import type { State } from '../../core/journal/entry.ts';

export const CANNOT_BE_UNDONE =
  'Creating a note or appending to one cannot be undone here. Edit or delete the note in Notes.';

/** The journal stores this shape. */
export interface NoteState extends State {
  title: string;
  folderId: string;
  /** Absent for a move. */
  characters?: number;
  /** `around` is a hash of the rest of the text, which shows whether `at` still points at the piece. */
  piece?: { text: string; at: number; around: string };
}

export function stateOf(
  { id, title, text }: { id: string; title: string; text: string },
  folder: { id: string },
): NoteState {
  return { ref: { id }, title, folderId: folder.id, characters: text.length };
}

/** The database can lag behind a write, so the state comes from what the script read back. */
export function noteTarget(current: () => NoteState): JournalTarget {
  const recorder = { subject: 'note', store: 'scripted', origin: 'notes', snapshot: async () => current() };
  return { recorder, ref: current().ref };
}
