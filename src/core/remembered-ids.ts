/**
 * The short ids that were handed out, kept so that another process can find their items. EventKit can list its ids only
 * by fetching every item, where the other stores list theirs at little cost and need none of this.
 *
 * A store id can say something, as in `…:oncology-2027-03-10@clinic.example`. So each is encrypted under its own short
 * id, and a line tells nothing to a reader who was never shown that item. The files are a cache, and may be deleted.
 */
import { createCipheriv, hash } from 'node:crypto';
import { appendFileSync, mkdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Settings } from './settings/settings.ts';
import { lettersFor } from './short-id.ts';

/** About 10,000 ids. A full file takes the place of the older one, so ids that are no longer shown drop out. */
const FILE_BYTES = 2 ** 20;

function filesOf({ home }: Settings): { folder: string; newer: string; older: string } {
  const folder = join(home, 'ids');
  return { folder, newer: join(folder, 'newer'), older: join(folder, 'older') };
}

function textOf(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

/** The first word of the line that holds a short id's store id. */
function labelOf(shortId: string): string {
  return hash('sha256', `label ${shortId}`).slice(0, 12);
}

/** Counter mode is its own inverse. A key serves one store id, so the counter can start at zero. */
function encryptOrDecrypt(bytes: Buffer, shortId: string): Buffer {
  return createCipheriv('aes-256-ctr', hash('sha256', `key ${shortId}`, 'buffer'), Buffer.alloc(16)).update(bytes);
}

function lineFor(storeId: string): string {
  const shortId = lettersFor(storeId);
  return `${labelOf(shortId)} ${encryptOrDecrypt(Buffer.from(storeId), shortId).toString('base64url')}`;
}

/** The lines of the newer file, which are read again only when another process has changed its size. */
let seen = { size: 0, lines: new Set<string>() };

export function rememberIds(settings: Settings, storeIds: string[]): void {
  const { folder, newer, older } = filesOf(settings);
  try {
    const size = statSync(newer, { throwIfNoEntry: false })?.size ?? 0;
    const isFull = size > FILE_BYTES;
    if (isFull) seen = { size: 0, lines: new Set() };
    else if (size !== seen.size) seen = { size, lines: new Set(textOf(newer).split('\n')) };
    const lines = storeIds.map(lineFor).filter((line) => !seen.lines.has(line));
    if (lines.length === 0) return;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (isFull) renameSync(newer, older);
    // The line break comes first, so that a half-written line cannot swallow the next.
    const text = `\n${lines.join('\n')}`;
    appendFileSync(newer, text, { mode: 0o600 });
    seen.size += Buffer.byteLength(text);
    for (const line of lines) seen.lines.add(line);
  } catch {
    // An id that is not remembered is searched for, so a full or read-only disk must not fail the call.
  }
}

/** The store ids that were handed out as any of these short ids. Their items may be gone, or hidden from this caller. */
export function rememberedIds(settings: Settings, shortIds: string[]): string[] {
  const { newer, older } = filesOf(settings);
  const byLabel = new Map(shortIds.map((id) => [labelOf(id), id]));
  const lines = `${textOf(newer)}\n${textOf(older)}`.matchAll(
    new RegExp(`^(${[...byLabel.keys()].join('|')}) (.*)`, 'gm'),
  );
  const storeIds = [...lines].flatMap(([, label = '', encrypted = '']) => {
    const shortId = byLabel.get(label) ?? '';
    const storeId = encryptOrDecrypt(Buffer.from(encrypted, 'base64url'), shortId).toString();
    // A line that is torn or damaged gives some other id.
    return lettersFor(storeId) === shortId ? storeId : [];
  });
  return [...new Set(storeIds)];
}
