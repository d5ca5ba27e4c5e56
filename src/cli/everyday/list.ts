/** `list`, whose words name a list or say when its reminders are due. */
import { hasCode, invalidInput } from '../../core/errors.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { parseBound } from '../../core/time/range.ts';
import type { Arguments } from '../../core/tools/arguments.ts';
import { schemasOf } from '../../core/tools/catalog.ts';
import { dueChoiceOf, withPlainValues } from '../actions/aliases.ts';
import { runAction } from '../actions/run.ts';
import { toolNamed } from '../tools.ts';

async function isDue(words: string, choices: unknown[] = []): Promise<boolean> {
  if (choices.includes(dueChoiceOf(words))) return true;
  return parseBound('startDate', words, { now: Date.now(), warn() {} }, {}).then(
    () => true,
    () => false,
  );
}

/** A list wins over a day, so that one named "Today" can still be shown. */
export async function list(settings: Settings, words: string, options: Arguments, json: boolean): Promise<void> {
  const tool = toolNamed('reminders');
  const choices = schemasOf(tool).dueWithin?.enum;
  const run = (args: Arguments): Promise<void> =>
    runAction(settings, tool, withPlainValues({ action: 'read', ...args }, choices), json);
  const meansDue = async (): Promise<boolean> =>
    !(options.dueWithin ?? options.startDate ?? options.endDate) && isDue(words, choices);
  if (!words) return run(options);
  if (options.filterList !== undefined) {
    if (await meansDue()) return run({ ...options, dueWithin: words });
    throw invalidInput('filterList', 'was given twice, as an option and without one.');
  }
  try {
    await run({ ...options, filterList: words });
  } catch (error) {
    if (!hasCode(error, 'not_found') || !(await meansDue())) throw error;
    await run({ ...options, dueWithin: words });
  }
}
