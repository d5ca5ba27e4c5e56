/** A proof records what a self-test showed on this Mac. It holds for one version of macOS and one installed shortcut. */
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { release, version } from 'node:os';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { digest } from '../../core/digest.ts';
import { writeAtomically } from '../../core/files.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { listShortcuts } from '../shortcuts.ts';
import type { Abilities, GeneratedShortcut } from './shortcut.ts';

const proofShape = z.object({
  system: z.string(),
  shortcutName: z.string(),
  shortcutId: z.string(),
  abilities: z.record(z.string(), z.boolean()),
});

export interface ShortcutStatus<Ability extends string> {
  /** Present if the shortcut is on. */
  shortcutId?: string;
  abilities?: Abilities<Ability>;
  /** Why the shortcut is off, although it was set up. */
  lapse?: string;
}

const thisSystem = (): string => digest([release(), version()]).slice(0, 16);

export function proofPath({ folder }: GeneratedShortcut<string>, home: string): string {
  return join(home, folder, 'proof.json');
}

export function forgetProof(shortcut: GeneratedShortcut<string>, home: string): void {
  rmSync(proofPath(shortcut, home), { force: true });
}

export function saveProof<Ability extends string>(
  shortcut: GeneratedShortcut<Ability>,
  home: string,
  shortcutId: string,
  abilities: Abilities<Ability>,
): void {
  const path = proofPath(shortcut, home);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeAtomically(path, JSON.stringify({ system: thisSystem(), shortcutName: shortcut.name, shortcutId, abilities }));
}

export async function shortcutStatus<Ability extends string>(
  shortcut: GeneratedShortcut<Ability>,
  { home, helper }: Settings,
): Promise<ShortcutStatus<Ability>> {
  let proof: z.output<typeof proofShape>;
  try {
    proof = proofShape.parse(JSON.parse(readFileSync(proofPath(shortcut, home), 'utf8')));
  } catch (error) {
    return error instanceof Error && 'syscall' in error ? {} : { lapse: 'the record of its self-test is damaged' };
  }
  const { system, shortcutName, shortcutId } = proof;
  if (system !== thisSystem()) return { lapse: 'macOS has changed since its self-test' };
  if (shortcutName !== shortcut.name) return { lapse: 'this version needs a newer shortcut' };
  const installed = await listShortcuts(helper.timeoutMs);
  if (!installed.some(({ id, title }) => id === shortcutId && title === shortcut.name))
    return { lapse: 'its shortcut was deleted, renamed or replaced' };
  const abilities: Abilities<Ability> = {};
  for (const ability of shortcut.abilities) abilities[ability] = proof.abilities[ability] === true;
  return { shortcutId, abilities };
}
