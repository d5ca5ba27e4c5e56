/** Gets a generated shortcut into the user's library. Only a person's click can add one. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'plist';
import { AppError, quote } from '../../core/errors.ts';
import { pollUntil } from '../poll.ts';
import { listShortcuts, openInShortcuts, signShortcut } from '../shortcuts.ts';
import type { GeneratedShortcut } from './shortcut.ts';

export async function installedShortcut(
  { name }: GeneratedShortcut<string>,
  timeoutMs: number,
): Promise<string | undefined> {
  const [found, second] = (await listShortcuts(timeoutMs)).filter(({ title }) => title === name);
  if (second)
    throw new AppError('ambiguous', `Two shortcuts are named ${quote(name)}. Delete both, and run this again.`);
  return found?.id;
}

/** Gives its identifier, once the user has added it. */
export async function installShortcut(
  shortcut: GeneratedShortcut<string>,
  timeoutMs: number,
  dialogMs: number,
): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'apple-events-mcp-'));
  try {
    // The signed file's name becomes the shortcut's.
    const [unsigned, signed] = [join(folder, 'unsigned.shortcut'), join(folder, `${shortcut.name}.shortcut`)];
    writeFileSync(unsigned, build(shortcut.plist));
    await signShortcut(unsigned, signed, timeoutMs);
    await openInShortcuts(signed, timeoutMs);
    const id = await pollUntil(() => installedShortcut(shortcut, timeoutMs), dialogMs);
    if (id) return id;
    throw new AppError('timeout', 'The shortcut was not added. Run this again, and click Add Shortcut.');
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
