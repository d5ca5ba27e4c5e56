/** The full-text index of one Mail folder, kept in step with Mail's own index. */
import { setImmediate } from 'node:timers/promises';
import type { MessageFilter } from '../conditions.ts';
import { contentReader, searchableText } from '../content/files.ts';
import { fileFinder, sizeOf } from '../content/paths.ts';
import { getMessages, type Message } from '../messages.ts';
import { findMessages, idsIn } from '../query.ts';
import type { MailScope } from '../scope.ts';
import type { IndexEntry, TextIndexFile } from './index-file.ts';
import type { Tokenizer } from './tokens.ts';

const MAX_BATCH = 2_000;
const MAX_CHARACTERS_A_COMMIT = 2_000_000;
/** The fewest messages in a batch, however slow they are to read, so that a small mailbox is always searched whole. */
const MIN_BATCH = 25;
const LOOKED_UP_TOGETHER = 100;

export class MailTextIndex {
  readonly file: TextIndexFile;
  readonly tokenizer: Tokenizer;
  /** The allowed messages that the index does not hold yet. */
  pending = new Set<number>();
  /** The messages whose text could not be read, with the size that their file had then. */
  unreadable = new Map<number, number>();
  allowedCount = 0;
  /** How often another process has been seen to write to the file. */
  foreignWrites = -1;
  #held = new Set<number>();
  #seen: { version?: number; allowed?: string } = {};

  constructor(file: TextIndexFile, tokenizer: Tokenizer) {
    this.file = file;
    this.tokenizer = tokenizer;
  }

  /** Works out what is missing, and drops what is deleted or no longer allowed. It costs little if nothing changed. */
  compare(scope: MailScope): void {
    const allowed = scope.index.cached(scope.visible, () => idsIn(scope, scope.visible));
    const version = this.file.version();
    if (version !== this.#seen.version) {
      this.#held = new Set(this.file.ids());
      this.unreadable = new Map(this.file.unreadable());
      this.foreignWrites++;
    } else if (allowed === this.#seen.allowed) {
      // The same text may be a new string, and comparing a string with itself costs nothing.
      this.#seen.allowed = allowed;
      return;
    }
    const ids: number[] = JSON.parse(allowed);
    this.pending = new Set(ids.filter((id) => !this.#held.has(id)));
    this.allowedCount = ids.length;
    const rows = this.file.allow(
      scope.visible.map(({ row }) => row),
      Date.now(),
    );
    if (this.#held.size + this.pending.size > ids.length) this.#keepOnly(scope, rows);
    this.#seen = { version, allowed };
  }

  #keepOnly(scope: MailScope, rows: number[]): void {
    const mailboxes = rows.flatMap((row) => scope.all.get(row) ?? []);
    const kept = new Set<number>(JSON.parse(idsIn(scope, mailboxes)));
    const gone = [...this.#held].filter((id) => !kept.has(id));
    this.file.remove(gone);
    for (const id of gone) for (const known of [this.#held, this.unreadable]) known.delete(id);
  }

  /** Queues these unreadable messages again if their file has changed, as it does when Mail downloads it. */
  retry(scope: MailScope, ids: number[]): void {
    if (ids.length === 0) return;
    const pathsOf = fileFinder(scope);
    const sizeNow = (message: Message): number =>
      pathsOf(message)
        .map(sizeOf)
        .find((size) => size !== undefined) ?? 0;
    for (const message of getMessages(scope, ids))
      if (sizeNow(message) !== this.unreadable.get(message.id)) this.pending.add(message.id);
  }

  /** Adds one batch of the pending messages that pass the filter, newest first. False if there are none. */
  async extend(scope: MailScope, filter: MessageFilter, deadline: number): Promise<boolean> {
    if (this.pending.size === 0) return false;
    const ids = findMessages(scope, { ...filter, among: [...this.pending] }, MAX_BATCH).hits.map(({ id }) => id);
    const contentOf = contentReader(scope);
    let entries: IndexEntry[] = [];
    let messages: Message[] = [];
    let [done, characters] = [0, 0];
    for (const id of ids) {
      if (done >= MIN_BATCH && Date.now() > deadline) break;
      if (done % LOOKED_UP_TOGETHER === 0) messages = getMessages(scope, ids.slice(done, done + LOOKED_UP_TOGETHER));
      done++;
      const message = messages.find((each) => each.id === id);
      if (!message) continue;
      const content = await contentOf(message);
      const heading = this.tokenizer.tokensOf(`${message.subject} ${message.from}`, 'parts');
      const tokens = `${heading} ${this.tokenizer.tokensOf(searchableText(scope, message, content), 'words')}`;
      // A file that was cut has still given its text, which comes before its attachments.
      const isUnreadable = content.problem && (content.problem !== 'cut' || !content.body);
      entries.push({ id, tokens, unreadableBytes: isUnreadable ? content.fileBytes : null });
      characters += tokens.length;
      if (characters > MAX_CHARACTERS_A_COMMIT) {
        this.#add(entries);
        [entries, characters] = [[], 0];
      }
      await setImmediate();
    }
    if (entries.length > 0) this.#add(entries);
    for (const id of ids.slice(0, done)) this.pending.delete(id);
    return done > 0;
  }

  #add(entries: IndexEntry[]): void {
    this.file.add(entries);
    for (const { id, unreadableBytes } of entries) {
      this.#held.add(id);
      if (unreadableBytes === null) this.unreadable.delete(id);
      else this.unreadable.set(id, unreadableBytes);
    }
  }
}
