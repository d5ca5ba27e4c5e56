/** The command line, derived from the tool definitions. */
import { Command, CommanderError } from 'commander';
import { type ErrorCode, errorText, toAppError } from '../core/errors.ts';
import { PRODUCT } from '../core/product.ts';
import { schemasOf } from '../core/tools/catalog.ts';
import type { Tool } from '../core/tools/definition.ts';
import { addAction } from './action-command.ts';
import { addCompletions } from './completions.ts';
import { addDoctor } from './doctor.ts';
import { EXAMPLES, examplesHelp, helpOn } from './examples.ts';
import { addMailCommands } from './mail.ts';
import { addCommonOptions, kebab, optionFor, optionsOf, type SettingsFor } from './options.ts';
import { addSetup } from './setup/command.ts';
import { complain } from './terminal.ts';
import { addTransfers, TRANSFERS } from './transfer.ts';

const USAGE_ERRORS: ErrorCode[] = ['invalid_input', 'limit_exceeded'];

function addAgenda(command: Command, planner: Tool, settingsFor: SettingsFor): void {
  const schemas = schemasOf(planner);
  for (const name of ['startDate', 'endDate', 'dayStart', 'dayEnd', 'calendars'])
    command.addOption(optionFor(name, schemas[name] ?? {}, false));
  command
    .argument('[when...]', 'A day, such as tomorrow or friday; or week, next week or last week')
    .option('--week', 'The week around that day')
    .option('--html [file]', 'Write it as a web page, to a .html file or standard output')
    .action(async () => {
      const { json, flags, own } = optionsOf(command);
      const { agenda } = await import('./agenda.ts');
      await agenda(settingsFor(flags), command.args, own, json);
    });
}

function createProgram(tools: Tool[], settingsFor: SettingsFor, words: string[]): Command {
  const program = new Command(PRODUCT.name)
    .description(
      'Apple Reminders, Calendar, Notes, Mail, Contacts and Shortcuts, for assistants and for you. With no command, it is an MCP server on stdio.',
    )
    .version(PRODUCT.version)
    .addHelpText('after', helpOn([...EXAMPLES.slice(0, 3), 'undo']))
    .showHelpAfterError('Add --help to see what it takes.')
    .enablePositionalOptions()
    .exitOverride();
  for (const tool of tools) {
    const noun = program.command(tool.noun).description(tool.title).addHelpText('after', examplesHelp(tool.noun));
    // Deriving options takes time, so it is done only for the noun in hand.
    for (const name of words.includes(tool.noun) ? Object.keys(tool.actions) : [])
      if (!TRANSFERS.includes(name)) addAction(noun.command(name), tool, name, settingsFor);
    if (words.includes(tool.noun)) addTransfers(noun, tool, settingsFor);
    if (tool.app === 'mail' && words.includes(tool.noun)) addMailCommands(noun, tool, settingsFor);
    if (tool.actions.agenda) {
      const agenda = program
        .command('agenda')
        .description('Draw the day or the week')
        .addHelpText('after', examplesHelp('agenda'));
      if (words.includes('agenda')) addAgenda(agenda, tool, settingsFor);
    }
    if (tool.actions.undo) addAction(program.command('undo'), tool, 'undo', settingsFor);
  }
  addSetup(program, settingsFor);
  addDoctor(program, settingsFor);
  addCompletions(program, tools, settingsFor);
  addCommonOptions(program);
  return program;
}

/** Returns the exit status: 0, 1 for a failure, 2 for wrong usage. */
export async function runCommand(args: string[], tools: Tool[], settingsFor: SettingsFor): Promise<number> {
  try {
    await createProgram(tools, settingsFor, args).parseAsync(args, { from: 'user' });
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.code === 'unhealthy' ? 1 : error.exitCode && 2;
    const failure = toAppError(error);
    complain(
      errorText(failure).replace(/Input validation failed: (\w+)(?=[:.])/, (_, name: string) => `--${kebab(name)}`),
    );
    return USAGE_ERRORS.includes(failure.code) ? 2 : 1;
  }
}
