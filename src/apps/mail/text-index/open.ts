/** Opening the index, and replacing one that is damaged or belongs to other mail. */

import { randomUUID } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../../../core/digest.ts';
import { AppError } from '../../../core/errors.ts';
import { log } from '../../../core/log.ts';
import { serialQueue } from '../../../core/serial-queue.ts';
import { type Driver, fullTextDriver } from '../../../macos/sqlite.ts';
import { idsIn } from '../query.ts';
import type { MailScope } from '../scope.ts';
import { IN_MEMORY, removeIndexFile, TextIndexFile } from './index-file.ts';
import { MailTextIndex } from './text-index.ts';
import { secretOf, Tokenizer } from './tokens.ts';

/** The version of the file's format. Raise it when terms or tokens change. */
const FORMAT = 1;
const BUSY = /locked|busy/i;

let driver: Promise<Driver | undefined> | undefined;
let opened: { index: MailTextIndex; path: string; secret: string } | undefined;
const inTurn = serialQueue();
/** Set once the data folder has proved unusable. */
let staysInMemory = false;

/** The index's path and key. The key holds the inode of Mail's index, as a rebuild renumbers the messages. */
function locate(scope: MailScope): { path: string; secret: string } {
  const { context, index, root } = scope;
  const { folder, inode } = index.cached(locate, () => ({ folder: secretOf(scope), inode: statSync(index.path).ino }));
  const isOnDisk = folder !== undefined && !context.policy.isPrivate && !staysInMemory;
  return {
    path: isOnDisk
      ? join(context.settings.home, 'mail-index', `${digest(root).slice(0, 12)}-${FORMAT}.sqlite`)
      : IN_MEMORY,
    secret: [root, folder, inode].join(' '),
  };
}

function close(): void {
  opened?.index.file.close();
  opened = undefined;
}

function open(sqlite: Driver, scope: MailScope): MailTextIndex {
  const { path, secret } = locate(scope);
  if (opened?.path === path && opened.secret === secret && !opened.index.file.isReplaced()) return opened.index;
  close();
  const tokenizer = new Tokenizer(path === IN_MEMORY ? randomUUID() : secret);
  opened = { path, secret, index: new MailTextIndex(new TextIndexFile(sqlite, path), tokenizer) };
  const { file } = opened.index;
  const fingerprint = file.fingerprint();
  if (fingerprint === 0) file.create(tokenizer.fingerprint);
  else if (fingerprint !== tokenizer.fingerprint) throw new Error('The index was made for other mail.');
  return opened.index;
}

async function withRecovery<Result>(
  sqlite: Driver,
  scope: MailScope,
  work: (index: MailTextIndex) => Promise<Result>,
): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      const index = open(sqlite, scope);
      index.compare(scope);
      return await work(index);
    } catch (error) {
      if (error instanceof AppError || attempt === 3) throw error;
      const wasReplaced = opened?.index.file.isReplaced();
      close();
      if (BUSY.test(String(error)))
        throw new AppError('timeout', 'Another process is holding the mail index locked. Try again in a moment.');
      // The index is only derived from Mail, so whatever is wrong with it, a new one will do.
      try {
        if (attempt === 1 && !wasReplaced) removeIndexFile(locate(scope).path);
      } catch {
        // The next attempt fails too, and the index then stays in memory.
      }
      staysInMemory ||= attempt === 2;
      await log(scope.context.settings.logLevel, 'warn', 'mail index replaced', { attempt });
    }
  }
}

/** Runs `work` on the index, one caller at a time. Returns undefined where SQLite has no full-text search. */
export async function withTextIndex<Result>(
  scope: MailScope,
  work: (index: MailTextIndex) => Promise<Result>,
): Promise<Result | undefined> {
  driver ??= fullTextDriver();
  const sqlite = await driver;
  return sqlite && inTurn(() => withRecovery(sqlite, scope, work));
}

export type IndexState = 'unsupported' | 'in memory' | 'damaged' | { path: string; held: number; allowed: number };

/** Reports on the index without changing it. */
export async function indexState(scope: MailScope): Promise<IndexState> {
  const sqlite = await fullTextDriver();
  if (!sqlite) return 'unsupported';
  const { path, secret } = locate(scope);
  if (path === IN_MEMORY) return 'in memory';
  const allowed: number[] = JSON.parse(idsIn(scope, scope.visible));
  let file: TextIndexFile | undefined;
  try {
    file = existsSync(path) ? new TextIndexFile(sqlite, path, { readOnly: true }) : undefined;
    const held = new Set(file?.fingerprint() === new Tokenizer(secret).fingerprint ? file.ids() : []);
    return { path, held: allowed.filter((id) => held.has(id)).length, allowed: allowed.length };
  } catch {
    return 'damaged';
  } finally {
    file?.close();
  }
}
