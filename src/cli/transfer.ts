/** `import` and `export`, which at the command line take and write files, and serve reminders too. */
import type { Command } from 'commander';
import * as z from 'zod';
import { ics } from '../apps/calendar/inputs.ts';
import { restrictImport } from '../apps/calendar/tools.ts';
import { detail, reference } from '../core/tools/arguments.ts';
import { argumentNames, schemasOf } from '../core/tools/catalog.ts';
import { readAction, type Tool, writeAction } from '../core/tools/definition.ts';
import { optionFor, optionsOf, type SettingsFor } from './options.ts';

export const TRANSFERS = ['import', 'export'];

const REMINDER_ACTIONS: Tool['actions'] = {
  import: writeAction({
    description: 'Add the to-dos of an .ics file',
    done: 'Imported reminders.',
    effect: 'write',
    input: z.object({ ics, targetList: reference.optional() }),
    restrict: restrictImport,
    load: async () => (await import('../apps/transfer/reminders.ts')).planReminderImport,
  }),
  export: readAction({
    description: 'Write reminders, completed ones included, as an .ics file',
    done: 'Exported reminders.',
    input: z.object({ filterList: reference.optional(), detail }),
    load: async () => (await import('../apps/transfer/reminders.ts')).exportReminders,
  }),
};

export function addTransfers(noun: Command, base: Tool, settingsFor: SettingsFor): void {
  const tool = base.name === 'reminders_tasks' ? { ...base, actions: REMINDER_ACTIONS } : base;
  for (const name of TRANSFERS) {
    const action = tool.actions[name];
    if (!action) continue;
    const command = noun.command(name).description(action.description);
    if (name === 'import') command.argument('<file>', 'The .ics file, or - for standard input');
    else command.option('-o, --output <file>', 'In place of standard output').option('--force', 'Replace that file');
    for (const argument of argumentNames(tool, action).filter((each) => each !== 'ics' && each !== 'cursor'))
      command.addOption(optionFor(argument, schemasOf(tool)[argument] ?? {}, false));
    command.action(async () => {
      const { json, flags, own } = optionsOf(command);
      const files = await import('./transfer-files.ts');
      const settings = settingsFor(flags);
      if (name === 'import') await files.importFile(settings, tool, command.args[0] ?? '', own, json);
      else await files.exportFile(settings, tool, own, json);
    });
  }
}
