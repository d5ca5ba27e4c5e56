/** Runs the script for Reminders.app, which is loaded on first use. */
import { AppError, hasCode } from '../../core/errors.ts';
import type { ScriptRunner } from '../osascript.ts';
import type script from './reminders.jxa.js';

export type RemindersRunner = ScriptRunner<(typeof script)['operations']>;

export async function remindersRunner(options: { timeoutMs: number }): Promise<RemindersRunner> {
  const [{ scriptRunner }, text] = await Promise.all([import('../osascript.ts'), import('./reminders.jxa.js')]);
  return scriptRunner('Reminders', text.default, options);
}

/** Explains a script's "not found" for a list or reminder that exists: scripting omits the lists inside a group. */
export function blameGroup(error: unknown): never {
  if (!hasCode(error, 'not_found')) throw error;
  throw new AppError(
    'unsupported',
    'A script could not reach this list, as happens when it is inside a group, so nothing was changed. Drag the list out of its group in the Reminders app, or make the change there.',
  );
}
