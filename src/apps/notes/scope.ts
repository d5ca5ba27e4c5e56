/** The notes that one call may see. The source applies the allowlist, and what it returns is checked again here. */

import { AppError, hasCode, notFound, quote } from '../../core/errors.ts';
import { chooseFrom, nameNotFound } from '../../core/names.ts';
import { type ResultRecord, withoutEmpty } from '../../core/results/envelope.ts';
import { previewOf } from '../../core/results/split-record.ts';
import { policyOf } from '../../core/settings/policy.ts';
import { formatMoment, type Instant } from '../../core/time/moment.ts';
import type { Context } from '../../core/tools/definition.ts';
import { foldersNamed, type VisibleFolder } from './folders.ts';
import type { Note, NoteContent, NoteRow, NoteSource } from './source.ts';
import { storedNotes } from './store/source.ts';

async function openSource(context: Context): Promise<NoteSource> {
  try {
    return await storedNotes(context);
  } catch (error) {
    if (!hasCode(error, 'disk_access_denied')) throw error;
    const { allowlist } = policyOf(context.policy, 'notes');
    if (allowlist) return (await import('./scripting/source.ts')).scriptedNotes(context, allowlist);
    throw new AppError(
      error.code,
      `${error.message} Or name the folders in NOTES_FOLDERS, which are then read through scripting; * cannot be, since scripting cannot tell which folder is Recently Deleted.`,
    );
  }
}

export function lockedNote(title: string): AppError {
  return new AppError(
    'forbidden',
    `The note ${quote(title)} is locked, so it is never read or changed. Only the user can remove the lock, in Notes.`,
  );
}

export class NoteScope {
  readonly context: Context;
  readonly source: NoteSource;
  readonly #folders: Map<string, VisibleFolder>;

  constructor(context: Context, source: NoteSource) {
    this.context = context;
    this.source = source;
    this.#folders = new Map(source.folders.map((folder) => [folder.id, folder]));
  }

  static async open(context: Context): Promise<NoteScope> {
    return new NoteScope(context, await openSource(context));
  }

  /** Warns of allowlist entries that match no folder, since a listing would otherwise lack them without a reason. */
  warnOfUnmatched(): void {
    for (const entry of this.source.unmatched)
      this.context.warn(`${quote(entry)} in NOTES_FOLDERS names no single folder, so it allows nothing. Use its path.`);
  }

  folderById(id: string): VisibleFolder | undefined {
    return this.#folders.get(id);
  }

  choices(): string {
    return chooseFrom(this.source.folders.map(({ title }) => title));
  }

  /** A name that several accounts have means the one in `account`, if that is given. */
  folder(name: string, account?: string): VisibleFolder {
    const named = foldersNamed(this.source.folders, name, ({ title }) => title);
    const own = named.filter((each) => each.account === account);
    const matches = own.length > 0 ? own : named;
    const [match] = matches;
    if (!match)
      throw nameNotFound(
        'Folder',
        name,
        this.source.folders.map(({ title }) => title),
      );
    if (matches.length === 1) return match;
    const each = matches.map(({ id, account, title }) => `${quote(`${account}/${title}`)} (${id})`).join(', ');
    throw new AppError(
      'ambiguous',
      `More than one folder is named ${quote(name)}. Give one of these instead: ${each}.`,
    );
  }

  /** The ids of a folder and its allowed subfolders, or of every allowed folder. */
  folderIds(name?: string): string[] {
    const top = name && this.folder(name).id;
    return this.source.folders.flatMap(({ id, within }) => (!top || id === top || within.includes(top) ? id : []));
  }

  onlyVisible(rows: NoteRow[]): NoteRow[] {
    return rows.filter(({ folderId }) => this.#folders.has(folderId));
  }

  async get(id: string): Promise<{ note: Note; content: NoteContent; folder: VisibleFolder }> {
    const note = await this.source.get(id);
    const folder = note && this.#folders.get(note.folderId);
    if (!note || !folder) throw notFound('Note', id);
    if (note.isLocked || !note.content) throw lockedNote(note.title);
    return { note, content: note.content, folder };
  }

  date(at: Instant): string | undefined {
    return this.context.policy.isPrivate ? undefined : formatMoment(at);
  }

  record({ id, title, folderId, isLocked, modifiedAt }: NoteRow): ResultRecord {
    return withoutEmpty({
      id,
      title: previewOf(title) ?? title,
      folder: this.#folders.get(folderId)?.title,
      isLocked: isLocked || undefined,
      lastModifiedDate: this.date(modifiedAt),
    });
  }
}
