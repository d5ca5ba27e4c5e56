/** The texts of one search: in the index, and for messages that it lacks, what could be read in time. */
import { setImmediate } from 'node:timers/promises';
import { AppError } from '../../../core/errors.ts';
import { fold } from '../../../core/names.ts';
import { foldedMatcherOf } from '../../../core/search/match.ts';
import { passageFinder } from '../../../core/search/passage.ts';
import { type Leaf, type Query, wantedLeaves } from '../../../core/search/query.ts';
import { contentReader } from '../content/files.ts';
import type { MessageFilter } from '../envelope-index/conditions.ts';
import { getMessages } from '../envelope-index/messages.ts';
import { type Hit, listMessages } from '../envelope-index/query.ts';
import type { MailScope } from '../envelope-index/scope.ts';
import { ownPart } from './bodies.ts';
import type { MailTextIndex } from './text-index.ts';
import { PARTS_A_MESSAGE } from './text-store.ts';
import { ftsQueries, TEXT_FIELDS, type TextField } from './words.ts';

/** Why a message matched. */
export interface Evidence {
  passage?: string;
  matchingAttachments?: string[];
}

/** A message's fields, folded. */
type Scanned = Hit & Partial<Record<TextField, string>>;

const SCAN_LIMITS = { milliseconds: 5_000, characters: 30_000_000 };

export class TextLookup {
  readonly #scope: MailScope;
  readonly #index: MailTextIndex | undefined;
  readonly #found = new Map<string, { rows: number[]; ids: Set<number> }>();
  /** The messages that are searched without the index, newest first. */
  scanned: Scanned[] = [];

  constructor(scope: MailScope, index: MailTextIndex | undefined) {
    this.#scope = scope;
    this.#index = index;
  }

  /** Takes the subjects and senders of the messages that the index lacks, or with no index of all. */
  scanHeadings(filter: MessageFilter, isAll = !this.#index): void {
    const messages = listMessages(this.#scope, filter, isAll ? undefined : this.#index?.pending);
    if (messages.length === 0) return;
    const rows = this.#scope.index.tuples<[number, number, string, string]>(
      `m.ROWID, IFNULL(m.date_received, 0), IFNULL(m.subject_prefix, '') || IFNULL(s.subject, ''),
       IFNULL(a.comment, '') || ' ' || IFNULL(a.address, '')`,
      `FROM json_each(?) wanted CROSS JOIN messages m ON m.ROWID = wanted.value
       LEFT JOIN subjects s ON s.ROWID = m.subject LEFT JOIN addresses a ON a.ROWID = m.sender`,
      [JSON.stringify(messages.map(({ id }) => id))],
    );
    this.scanned = rows.map(([id, received, subject, from]) => ({
      id,
      received,
      subject: fold(subject),
      sender: fold(from),
    }));
  }

  /** Adds bodies to the scanned messages, as far as the limits allow. */
  async scanBodies(): Promise<void> {
    const deadline = Date.now() + SCAN_LIMITS.milliseconds;
    let characters = 0;
    for (const message of this.scanned) {
      if (this.#scope.context.signal?.aborted) throw new AppError('cancelled', 'The call was cancelled.');
      const texts: (string | undefined)[] = [await this.#ownText(message.id)];
      for (
        let row = message.id * PARTS_A_MESSAGE + 1;
        texts.at(-1) !== undefined && texts.length < PARTS_A_MESSAGE;
        row++
      )
        texts.push(this.#index?.file.texts.get(row)?.body);
      message.body = fold(texts.join('\n'));
      characters += message.body.length;
      if (Date.now() > deadline || characters > SCAN_LIMITS.characters) break;
      await setImmediate();
    }
  }

  async #ownText(id: number): Promise<string> {
    const stored = this.#index?.file.texts.get(id * PARTS_A_MESSAGE);
    if (stored) return stored.body;
    const [message] = getMessages(this.#scope, [id]);
    return message ? ownPart(this.#scope, message, await contentReader(this.#scope)(message)).body : '';
  }

  #find(leaf: Leaf, fields: TextField[]): { rows: number[]; ids: Set<number> } {
    const key = JSON.stringify([leaf, fields]);
    const known = this.#found.get(key);
    if (known) return known;
    const index = this.#index;
    const queries = index && leaf.kind !== 'signs' ? ftsQueries(leaf, fields, () => index.vocabulary) : [];
    const rows = index && queries.length > 0 ? index.file.texts.rowsMatching(queries) : [];
    const ids = new Set<number>();
    for (const row of rows) ids.add(Math.floor(row / PARTS_A_MESSAGE));
    const matches = this.scanned.length > 0 ? foldedMatcherOf(leaf) : undefined;
    for (const message of this.scanned) if (matches?.(fields.map((field) => message[field]))) ids.add(message.id);
    this.#found.set(key, { rows, ids });
    return { rows, ids };
  }

  /** The ids may be of any mailbox, hidden ones too, so they serve only to filter visible messages. */
  idsWith(leaf: Leaf, fields: TextField[]): Set<number> {
    return this.#find(leaf, fields).ids;
  }

  /** Gives a hit's passage, from the text that has the most of the query's words, and names the files that have any. */
  evidenceFinder(query: Query): (id: number) => Promise<Evidence> {
    const passageIn = passageFinder(query);
    const leaves = wantedLeaves(query).map((leaf) => this.#find(leaf, TEXT_FIELDS).rows);
    const attachmentRows = new Map<number, Set<number>>();
    for (const row of leaves.flatMap((rows) => rows.filter((each) => each % PARTS_A_MESSAGE > 0))) {
      const id = Math.floor(row / PARTS_A_MESSAGE);
      attachmentRows.set(id, (attachmentRows.get(id) ?? new Set<number>()).add(row));
    }
    const scoreOf = (row: number): number => leaves.filter((rows) => rows.includes(row)).length;
    return async (id) => {
      const own = passageIn(await this.#ownText(id));
      const rows = [...(attachmentRows.get(id) ?? [])].sort((a, b) => scoreOf(b) - scoreOf(a) || a - b);
      const [best] = rows;
      if (best === undefined) return { passage: own };
      const parts = rows.map((row) => this.#index?.file.texts.get(row));
      const isOwnBetter = own !== undefined && scoreOf(id * PARTS_A_MESSAGE) >= scoreOf(best);
      return {
        passage: isOwnBetter ? own : passageIn(parts[0]?.body ?? ''),
        matchingAttachments: parts.flatMap((part) => part?.fileName ?? []),
      };
    };
  }
}
