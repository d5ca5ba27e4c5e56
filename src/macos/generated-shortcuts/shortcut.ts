/** A shortcut that this program generates. It can see everything in its app, so it answers only with fixed words. */
import type { PlistValue } from 'plist';
import { digest } from '../../core/digest.ts';
import { PRODUCT } from '../../core/product.ts';
import { pollUntil } from '../poll.ts';
import { runShortcut } from '../shortcuts.ts';
import { ANSWERS, type ShortcutAnswer, type Workflow } from './workflow.ts';

/** Shortcuts and an app's database see a change a moment after the app has saved it. */
export const LAG_MS = 2_000;

export type Abilities<Ability extends string> = Partial<Record<Ability, boolean>>;

export interface GeneratedShortcut<Ability extends string> {
  name: string;
  plist: PlistValue;
  /** Where its proof is kept, inside the data folder. */
  folder: string;
  /** What its self-test turns on, one by one. */
  abilities: readonly Ability[];
}

/** The name changes with the workflow, so an older shortcut is never taken for this one. */
export function defineShortcut<const Ability extends string>(definition: {
  subject: string;
  workflow: Workflow;
  folder: string;
  abilities: readonly Ability[];
}): GeneratedShortcut<Ability> {
  const { subject, workflow, folder, abilities } = definition;
  const plist = workflow.toPlist();
  return { name: `${PRODUCT.name} ${subject} ${digest(plist).slice(0, 6)}`, plist, folder, abilities };
}

/**
 * Runs the shortcut. A run that macOS has not authorised succeeds but gives no answer. Only `missing` says for certain
 * that nothing was done, so it alone is followed by another run, for as long as `retryMs`.
 */
export async function askShortcut(
  shortcutId: string,
  request: object,
  timeoutMs: number,
  retryMs = 0,
): Promise<ShortcutAnswer | undefined> {
  const last = await pollUntil(async () => {
    const output = (await runShortcut(shortcutId, JSON.stringify(request), timeoutMs)).toString().trim();
    const answer = ANSWERS.find((each) => each === output);
    return answer === 'missing' ? undefined : { answer };
  }, retryMs);
  return last ? last.answer : 'missing';
}
