/** What the self-test showed on this Mac. It holds for one version of macOS and one installed shortcut. */
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { release, version } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { digest } from '../../core/digest.ts';
import { writeAtomically } from '../../core/files.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { listShortcuts } from '../../macos/shortcuts.ts';
import type { NativeAbilities } from '../store.ts';
import { SHORTCUT_NAME } from './shortcut.ts';

const proofShape = z.object({
  system: z.string(),
  shortcutName: z.string(),
  shortcutId: z.string(),
  abilities: z.object({ setsTags: z.boolean(), clearsTags: z.boolean(), nests: z.boolean() }),
});

/** With a `shortcutId` the feature is on. `lapse` says why it is off although it was set up. */
export type NativeTagsStatus = NativeAbilities & { shortcutId?: string };

export function nativeTagsFolder(home: string): string {
  return join(home, 'native-tags');
}

const proofPath = (home: string): string => join(nativeTagsFolder(home), 'proof.json');
const thisSystem = (): string => digest([release(), version()]).slice(0, 16);

export function wasSetUp(home: string): boolean {
  return existsSync(proofPath(home));
}

/** For a self-test that works in a data folder of its own. */
export function copyProof(home: string, otherHome: string): void {
  if (wasSetUp(home)) cpSync(proofPath(home), proofPath(otherHome));
}

export function forgetProof(home: string): void {
  rmSync(proofPath(home), { force: true });
}

export function saveProof(home: string, shortcutId: string, abilities: NativeAbilities): void {
  mkdirSync(nativeTagsFolder(home), { recursive: true, mode: 0o700 });
  const proof = { system: thisSystem(), shortcutName: SHORTCUT_NAME, shortcutId, abilities };
  writeAtomically(proofPath(home), JSON.stringify(proof));
}

export async function nativeTagsStatus({ home, helper }: Settings): Promise<NativeTagsStatus> {
  let proof: z.output<typeof proofShape>;
  try {
    proof = proofShape.parse(JSON.parse(readFileSync(proofPath(home), 'utf8')));
  } catch (error) {
    return error instanceof Error && 'syscall' in error ? {} : { lapse: 'the record of its self-test is damaged' };
  }
  const { system, shortcutName, shortcutId, abilities } = proof;
  if (system !== thisSystem()) return { lapse: 'macOS has changed since its self-test' };
  if (shortcutName !== SHORTCUT_NAME) return { lapse: 'this version needs a newer shortcut' };
  const isInstalled = (await listShortcuts(helper.timeoutMs)).some(
    ({ id, title }) => id === shortcutId && title === SHORTCUT_NAME,
  );
  return isInstalled ? { ...abilities, shortcutId } : { lapse: 'its shortcut was deleted, renamed or replaced' };
}
