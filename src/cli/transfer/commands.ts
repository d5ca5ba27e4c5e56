/** `import` and `export`, which at the command line take and write files. */
import type { Command } from 'commander';
import { argumentNames } from '../../core/tools/catalog.ts';
import type { Tool } from '../../core/tools/definition.ts';
import { actionOptions } from '../actions/command.ts';
import { optionsOf, type SettingsFor } from '../actions/options.ts';

export const TRANSFERS = ['import', 'export'];

export function addTransfers(noun: Command, tool: Tool, settingsFor: SettingsFor): void {
  for (const name of TRANSFERS) {
    const action = tool.actions[name];
    if (!action) continue;
    const command = noun.command(name).description(action.description);
    if (name === 'import') command.argument('[file]', 'The .ics file, or - for standard input');
    else command.option('-o, --output <file>', 'In place of standard output').option('--force', 'Replace that file');
    const names = argumentNames(tool, action).filter((each) => each !== 'ics' && each !== 'cursor');
    for (const option of actionOptions(tool, name, names)) command.addOption(option);
    command.action(async () => {
      const { json, flags, own } = optionsOf(command);
      const files = await import('./files.ts');
      const settings = settingsFor(flags);
      if (name === 'import') await files.importFile(settings, tool, command.args[0], own, json);
      else await files.exportFile(settings, tool, own, json);
    });
  }
}
