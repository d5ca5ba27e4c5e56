/** Opening the index: in its file, in a new file if that is damaged, or in memory. */
import { existsSync } from 'node:fs';
import { AppError } from '../../../core/errors.ts';
import { log } from '../../../core/log.ts';
import { serialQueue } from '../../../core/serial-queue.ts';
import { type Driver, fullTextDriver } from '../../../macos/sqlite.ts';
import type { MailScope } from '../envelope-index/scope.ts';
import { canBeWritten, IN_MEMORY, IndexFileError, removeIndexFile } from './connection.ts';
import { IndexFile } from './index-file.ts';
import { indexPath } from './location.ts';
import { parseRowStamps, rowStampsIn } from './stamps.ts';
import { MailTextIndex } from './text-index.ts';

const ATTEMPTS = 3;

let driver: Promise<Driver | undefined> | undefined;
let opened: MailTextIndex | undefined;
const inTurn = serialQueue();
/** The paths that have proved unusable. */
const unusable = new Set<string>();

function locate({ context }: MailScope): string {
  const path = indexPath(context);
  return context.policy.isPrivate || unusable.has(path) ? IN_MEMORY : path;
}

function close(): void {
  opened?.file.connection.close();
  opened = undefined;
}

function open(sqlite: Driver, path: string): MailTextIndex {
  if (opened?.file.connection.path === path && !opened.file.connection.isReplaced()) return opened;
  close();
  opened = new MailTextIndex(new IndexFile(sqlite, path));
  opened.file.prepare();
  return opened;
}

/** Prepares the next attempt after a failure of the file. */
async function recover(scope: MailScope, path: string, { fault }: IndexFileError, isFirst: boolean): Promise<void> {
  if (fault === 'locked') {
    close();
    throw new AppError('timeout', 'Another process is holding the mail index locked. Try again in a moment.');
  }
  try {
    // Another server may have replaced the file already, and SQLite calls a file that is gone read-only.
    const wasReplaced = opened?.file.connection.isReplaced();
    if (!isFirst || (fault === 'unwritable' && !wasReplaced)) unusable.add(path);
    else if (!wasReplaced) removeIndexFile(path);
  } catch {
    unusable.add(path);
  }
  close();
  const outcome = unusable.has(path) ? 'mail index moved to memory' : 'mail index replaced';
  await log(scope.context.settings.logLevel, 'warn', outcome, { fault });
}

/** Runs `work` on the index, one caller at a time. Returns undefined where SQLite has no full-text search. */
export async function withTextIndex<Result>(
  scope: MailScope,
  work: (index: MailTextIndex) => Promise<Result> | Result,
): Promise<Result | undefined> {
  driver ??= fullTextDriver();
  const sqlite = await driver;
  if (!sqlite) return undefined;
  return inTurn(async () => {
    for (let attempt = 1; ; attempt++) {
      const path = locate(scope);
      try {
        const index = open(sqlite, path);
        index.compare(scope);
        return await work(index);
      } catch (error) {
        if (!(error instanceof IndexFileError) || attempt === ATTEMPTS) throw error;
        await recover(scope, path, error, attempt === 1);
      }
    }
  });
}

export type IndexState =
  'unsupported' | 'private' | 'unwritable' | 'damaged' | { allowed: number; held: number; queued: number };

/** Reports on the index without changing it. */
export async function indexState(scope: MailScope): Promise<IndexState> {
  const sqlite = await fullTextDriver();
  if (!sqlite) return 'unsupported';
  if (scope.context.policy.isPrivate) return 'private';
  const path = locate(scope);
  if (path === IN_MEMORY || !canBeWritten(path)) return 'unwritable';
  const allowed = parseRowStamps(rowStampsIn(scope, scope.visible));
  let file: IndexFile | undefined;
  try {
    file = existsSync(path) ? new IndexFile(sqlite, path, { readOnly: true }) : undefined;
    const held = (file?.isInUse() ? file.entries() : []).filter(({ id, rowStamp }) => allowed.get(id) === rowStamp);
    const queued = held.filter(({ attachments }) => attachments === 'queued').length;
    return { allowed: allowed.size, held: held.length, queued };
  } catch (error) {
    if (error instanceof IndexFileError) return 'damaged';
    throw error;
  } finally {
    file?.connection.close();
  }
}
