/** Where notes are read from: the app's database, or without Full Disk Access the app itself. */
import type { Instant } from '../../core/time/moment.ts';
import type { Paragraph } from './body/document.ts';
import type { FolderTree } from './folders.ts';

export interface NoteRow {
  id: string;
  folderId: string;
  title: string;
  isLocked: boolean;
  modifiedAt: Instant;
  /** The text that matched a search. Only scripting sets it, because it has the text only while it searches. */
  passage?: string;
}

export interface NoteContent {
  markdown: string;
  tags: string[];
  attachments: string[];
  /** What a rewrite by script would destroy, as far as this source can see. */
  fragile: string[];
  /** The body as the database has it, which may be behind the app. */
  paragraphs?: Paragraph[];
}

export interface Note extends NoteRow {
  createdAt: Instant;
  /** The address that opens the note, which only the database knows. */
  link?: string;
  /** Absent on a locked note. */
  content?: NoteContent;
}

/** Notes outside the allowlist and in Recently Deleted behave in every method as if they did not exist. */
export interface NoteSource extends FolderTree {
  name: 'notes' | 'scripted';
  /** `search` never matches a locked note's body. */
  find(folderIds: string[], search?: string): Promise<NoteRow[]>;
  /** Why a note that `find` gave for this search matched it. */
  passage(note: NoteRow, search: string): string | undefined;
  get(id: string): Promise<Note | undefined>;
  /** Whether history may show a note, which may have been locked or moved to a hidden folder since it was written. */
  visibility(id: string): Promise<'visible' | 'locked' | 'hidden'>;
}
