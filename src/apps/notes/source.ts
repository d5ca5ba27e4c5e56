/** Where notes are read from: the app's database, or without Full Disk Access the app itself. */
import type { Query } from '../../core/search/query.ts';
import type { Instant } from '../../core/time/moment.ts';
import type { Paragraph } from './body/document.ts';
import type { FolderTree } from './folders.ts';

export interface NoteRow {
  id: string;
  folderId: string;
  title: string;
  isLocked: boolean;
  modifiedAt: Instant;
}

export interface NoteContent {
  markdown: string;
  tags: string[];
  attachments: string[];
  /** The text that Notes recognised in handwriting and pictures. */
  recognised?: { name: string; text: string }[];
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

/** The text of some folders' notes, which never includes a locked note's body. */
export interface NoteTexts {
  find(query: Query): NoteRow[];
  /** The note's text, with its title as the first line. */
  textOf(note: NoteRow): string;
}

/** Notes outside the allowlist and in Recently Deleted behave in every method as if they did not exist. */
export interface NoteSource extends FolderTree {
  name: 'notes' | 'scripted';
  list(folderIds: string[]): Promise<NoteRow[]>;
  texts(folderIds: string[]): Promise<NoteTexts>;
  /** The id of the note that an `applenotes:` or `notes:` link opens. Only the database knows it. */
  linkTarget?(link: string): string | undefined;
  get(id: string): Promise<Note | undefined>;
  /** Whether history may show a note, which may have been locked or moved to a hidden folder since it was written. */
  visibility(id: string): Promise<'visible' | 'locked' | 'hidden'>;
}
