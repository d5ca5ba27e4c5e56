/** The command line, derived from the tool definitions. */
import { Command, CommanderError, Option } from 'commander';
import { type ErrorCode, errorText, toAppError } from '../core/errors.ts';
import { PRODUCT } from '../core/product.ts';
import type { Tool } from '../core/tools/definition.ts';
import { aliasesOf } from './actions/aliases.ts';
import { addAction } from './actions/command.ts';
import { addCommonOptions, type SettingsFor } from './actions/options.ts';
import { addDoctor } from './doctor/command.ts';
import { addEveryday, buildList, COMPLETE } from './everyday/commands.ts';
import { addCompletions } from './help/completions.ts';
import { EXAMPLES, examplesHelp, helpOn } from './help/examples.ts';
import { addMailCommands } from './mail.ts';
import { sayOnStderr } from './output/terminal.ts';
import { withOptionNames } from './output/wording.ts';
import { addSetup } from './setup/command.ts';
import { addTransfers, TRANSFERS } from './transfer/commands.ts';

const FIRST_EXAMPLES = 6;
const USAGE_ERRORS: ErrorCode[] = ['invalid_input', 'limit_exceeded'];

function addActions(noun: Command, tool: Tool, settingsFor: SettingsFor): void {
  const isReminders = tool.noun === 'reminders';
  for (const name of Object.keys(tool.actions).filter((each) => !TRANSFERS.includes(each))) {
    const aliases = isReminders && name === 'read' ? [] : aliasesOf(tool, name);
    addAction(noun.command(name).aliases(aliases), tool, name, settingsFor);
  }
  if (isReminders) buildList(noun.command('list').description('List reminders'), settingsFor);
  if (tool.actions.update?.input.shape.completed)
    addAction(
      noun.command('complete').alias('done').description('Mark as done'),
      tool,
      'update',
      settingsFor,
      COMPLETE,
    );
  addTransfers(noun, tool, settingsFor);
  if (tool.app === 'mail') addMailCommands(noun, tool, settingsFor);
}

function createProgram(tools: Tool[], settingsFor: SettingsFor, words: string[]): Command {
  const program = new Command(PRODUCT.name)
    .description(
      'Apple Reminders, Calendar, Notes, Mail, Contacts and Shortcuts, for assistants and for you. With no command, it is an MCP server on stdio.',
    )
    .version(PRODUCT.version)
    .addHelpText('after', helpOn(EXAMPLES.slice(0, FIRST_EXAMPLES)))
    .showHelpAfterError('Add --help to see what it takes.')
    .configureHelp({ subcommandTerm: (command) => [command.name(), ...command.aliases()].join(', ') })
    .enablePositionalOptions()
    .exitOverride();
  addEveryday(program.commandsGroup('Every day:'), words, settingsFor);
  program.commandsGroup('Each app, in full:');
  for (const tool of tools) {
    const noun = program.command(tool.noun).description(tool.title).addHelpText('after', examplesHelp(tool.noun));
    // Deriving options takes time, so it is done only for the noun in hand.
    if (words.includes(tool.noun)) addActions(noun, tool, settingsFor);
  }
  program.commandsGroup('Setting up:').helpCommand('help [command]', 'Show what a command takes');
  addSetup(program, settingsFor);
  addDoctor(program, settingsFor);
  addCompletions(program, tools, settingsFor);
  addCommonOptions(program);
  return program;
}

/** An option such as `--travel-time` asks for what cannot be done, and its tool says what can. */
function explainUnknownOption(error: unknown, args: string[], tools: Tool[]): never {
  const [, name, value] =
    (error instanceof CommanderError && /unknown option '--([\w-]+)=?([^']*)'/.exec(error.message)) || [];
  const tool = tools.find(({ noun }) => noun === args[0]);
  if (name)
    tool?.refuseImpossible?.(
      {},
      { [new Option(`--${name}`).attributeName()]: value || args[args.indexOf(`--${name}`) + 1] || true },
    );
  throw error;
}

/** Returns the exit status: 0, 1 for a failure, 2 for wrong usage. */
export async function runCommand(args: string[], tools: Tool[], settingsFor: SettingsFor): Promise<number> {
  try {
    await createProgram(tools, settingsFor, args)
      .parseAsync(args, { from: 'user' })
      .catch((error) => explainUnknownOption(error, args, tools));
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.code === 'unhealthy' ? 1 : error.exitCode && 2;
    const failure = toAppError(error);
    sayOnStderr(withOptionNames(errorText(failure)));
    return USAGE_ERRORS.includes(failure.code) ? 2 : 1;
  }
}
