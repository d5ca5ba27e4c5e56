/** What the self-test of the tags shortcut showed on this Mac. */
import { cpSync, existsSync } from 'node:fs';
import type { Settings } from '../../core/settings/settings.ts';
import { proofPath, shortcutStatus } from '../../macos/generated-shortcuts/proof.ts';
import type { NativeAbilities } from '../store.ts';
import { TAGS_SHORTCUT } from './shortcut.ts';

/** With a `shortcutId` the feature is on. `lapse` says why it is off although it was set up. */
export type NativeTagsStatus = NativeAbilities & { shortcutId?: string };

export function wasSetUp(home: string): boolean {
  return existsSync(proofPath(TAGS_SHORTCUT, home));
}

/** For a self-test that works in a data folder of its own. */
export function copyProof(home: string, otherHome: string): void {
  if (wasSetUp(home)) cpSync(proofPath(TAGS_SHORTCUT, home), proofPath(TAGS_SHORTCUT, otherHome));
}

export async function nativeTagsStatus(settings: Settings): Promise<NativeTagsStatus> {
  const { abilities, ...status } = await shortcutStatus(TAGS_SHORTCUT, settings);
  return { ...abilities, ...status };
}
