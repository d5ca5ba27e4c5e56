/** The full-text index of Mail's folder, kept in step with Mail's own index. */
import type { Message } from '../envelope-index/messages.ts';
import type { MailScope } from '../envelope-index/scope.ts';
import type { Entry, IndexFile } from './index-file.ts';
import { fileStamper, parseRowStamps, rowStampsIn } from './stamps.ts';
import type { Part } from './text-store.ts';

export class MailTextIndex {
  readonly file: IndexFile;
  /** What the file holds, which includes mail that only other servers may see. */
  held = new Map<number, Entry>();
  /** The row stamps of the messages that this server may see. */
  allowed = new Map<number, number>();
  /** The allowed messages that the index does not hold yet. */
  readonly pending = new Set<number>();
  /** The allowed messages whose attachments have not been read yet. */
  readonly queued = new Set<number>();
  /** The allowed messages of which the body or an attachment could not be read. */
  readonly incomplete = new Set<number>();
  /** How often another process has been seen to write to the file. */
  foreignWrites = -1;
  #vocabulary?: string;
  #seen: { version?: number; stamps?: string } = {};

  constructor(file: IndexFile) {
    this.file = file;
  }

  get vocabulary(): string {
    this.#vocabulary ??= this.file.texts.vocabulary();
    return this.#vocabulary;
  }

  /** Works out what is missing, and drops what is deleted, changed or no longer allowed. Cheap if nothing changed. */
  compare(scope: MailScope): void {
    const stamps = scope.index.cached(scope.visible, () => rowStampsIn(scope, scope.visible));
    const version = this.file.version();
    if (version !== this.#seen.version) {
      this.held = new Map(this.file.entries().map((entry) => [entry.id, entry]));
      this.#vocabulary = undefined;
      this.foreignWrites++;
    } else if (stamps === this.#seen.stamps) {
      // The same text may be a new string, and comparing a string with itself costs nothing.
      this.#seen.stamps = stamps;
      return;
    }
    this.allowed = parseRowStamps(stamps);
    this.remove(this.#outdated(scope));
    for (const ids of [this.pending, this.queued, this.incomplete]) ids.clear();
    for (const id of this.allowed.keys()) this.#classify(id);
    this.#seen = { version, stamps };
  }

  #outdated(scope: MailScope): number[] {
    const own = scope.visible.map(({ row }) => row);
    const rows = this.file.allow(own, Date.now());
    const mailboxes = rows.flatMap((row) => scope.all.get(row) ?? []);
    const kept = mailboxes.length === own.length ? this.allowed : parseRowStamps(rowStampsIn(scope, mailboxes));
    return [...this.held.values()].filter(({ id, rowStamp }) => kept.get(id) !== rowStamp).map(({ id }) => id);
  }

  #classify(id: number): void {
    const entry = this.held.get(id);
    const mark = (ids: Set<number>, isIn: boolean): unknown =>
      isIn && this.allowed.has(id) ? ids.add(id) : ids.delete(id);
    mark(this.pending, !entry);
    mark(this.queued, entry?.attachments === 'queued');
    mark(this.incomplete, entry?.isUnreadable === true || entry?.attachments === 'partial');
  }

  #note(id: number, entry: Entry | undefined): void {
    if (entry) this.held.set(id, entry);
    else this.held.delete(id);
    this.#classify(id);
    this.#vocabulary = undefined;
  }

  remove(ids: number[]): void {
    this.file.remove(ids);
    for (const id of ids) this.#note(id, undefined);
  }

  add(messages: [Entry, Part][]): void {
    if (messages.length > 0) this.file.add(messages);
    for (const [entry] of messages) this.#note(entry.id, entry);
  }

  addAttachments(messages: Parameters<IndexFile['addAttachments']>[0]): void {
    this.file.addAttachments(messages);
    for (const { queued, done } of messages) {
      const { rowStamp, fileStamp } = this.held.get(done.id) ?? {};
      if (rowStamp === queued.rowStamp && fileStamp === queued.fileStamp) this.#note(done.id, done);
    }
  }

  /** Makes these messages pending again if their files have changed, as they do when Mail downloads more. */
  checkFiles(scope: MailScope, messages: Message[]): void {
    const stampOf = fileStamper(scope);
    const changed = messages.filter(
      (each) => this.held.has(each.id) && this.held.get(each.id)?.fileStamp !== stampOf(each),
    );
    this.remove(changed.map(({ id }) => id));
  }
}
