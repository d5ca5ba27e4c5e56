import { Argument, type Command, Option } from 'commander';
import { APPS } from '../../apps/definitions.ts';
import { PRODUCT } from '../../core/product.ts';
import { APP_NAMES } from '../../core/settings/policy.ts';
import { readList } from '../../core/settings/variables.ts';
import { optionsOf, type SettingsFor } from '../actions/options.ts';
import { helpOn } from '../help/examples.ts';
import { type Choices, MODES } from './choices.ts';
import { CLIENTS, type Client, SKILL_FOLDERS } from './clients.ts';
import type { SetUpShortcut } from './shortcut.ts';

const PRINT = 'Show what would be written, and write nothing';

/** An option whose value is a list, written as in settings.env. It may be repeated. */
function listOption(name: string, help: string): Option {
  const flag = `--${name}`;
  return new Option(`${flag} <names>`, help).argParser((value, previous: string[] = []) => [
    ...previous,
    ...(readList({ [flag]: value.trim() }, flag) ?? []),
  ]);
}

function choicesFrom(command: Command): Choices {
  const { flags } = optionsOf(command);
  const options = command.opts();
  return {
    apps: options.apps,
    allowlists: Object.fromEntries(APP_NAMES.map((app) => [app, options[APPS[app].settings.allowlistNoun]])),
    mode: options.mode,
    readOnly: flags.readOnly,
    confirm: flags.requireWriteConfirmation,
    isPrivate: flags.private ?? (options.notPrivate ? false : undefined),
    allow: flags.allow,
    stores: { reminders: options.remindersStore, calendar: options.calendarStore },
    appleId: options.appleId,
  };
}

function addClient(command: Command, client: Client, settingsFor: SettingsFor): void {
  command
    .description(client.file ? `Add the server to ${client.title}` : `Show how to add the server to ${client.title}`)
    .addOption(listOption('apps', `The apps to switch on: ${APP_NAMES.join(', ')}`));
  for (const app of APP_NAMES) {
    const noun = APPS[app].settings.allowlistNoun;
    command.addOption(
      listOption(noun, `The ${noun} to allow${APPS[app].settings.whyNotAll ? '' : ", or '*' for all"}`),
    );
  }
  command
    .addOption(new Option('--mode <mode>', 'What the assistant may change').choices(MODES))
    .addOption(new Option('--not-private', 'Leave private mode').conflicts('private'))
    .option('--reminders-store <store>', 'For this client only: eventkit, scripted, local, a CalDAV URL or a folder')
    .option('--calendar-store <store>', 'For this client only: the same, or icloud')
    .option('--apple-id <address>', 'The login for icloud. Its password stays in the Keychain')
    .option('--grant', 'Have macOS give Calendar and Reminders to a copy of the helper that serves only this client')
    .option('--no-grant', 'Do without that grant, and take back one that was given')
    .addOption(
      new Option('--host-app <path>', 'With --grant: the app, if it is not in Applications').implies({ grant: true }),
    )
    .option('-y, --yes', 'Ask nothing: change what the options name, and keep the rest')
    .option('--dry-run, --print', PRINT);
  if (client.file) command.option('--config <file>', "Edit this file instead of the client's usual one");
  command.action(async () => {
    const { yes, print, config, json, grant, hostApp } = command.optsWithGlobals();
    const { setUpClient } = await import('./client.ts');
    await setUpClient(client, choicesFrom(command), { yes, print, config, json, grant, hostApp }, settingsFor);
  });
}

export function addSetup(program: Command, settingsFor: SettingsFor): void {
  const setup = program
    .command('setup')
    .description(`Connect ${PRODUCT.name} to a client, or install its skills`)
    .addHelpText(
      'after',
      helpOn([
        'setup claude-desktop',
        'setup codex --lists Work,Shopping --mode read-only --yes',
        'setup cursor --grant --yes',
        'setup vscode --dry-run',
        'setup skills claude-code',
      ]),
    );
  for (const client of CLIENTS) addClient(setup.command(client.name), client, settingsFor);
  const addShortcut = (name: string, description: string, off: string, load: () => Promise<SetUpShortcut>): Command =>
    setup
      .command(name)
      .description(`${description}, if a self-test on this Mac passes`)
      .option('-y, --yes', 'Do not ask before starting')
      .option('--off', off)
      .option('--dry-run, --print', 'Check what it needs, and change nothing')
      .action(async (_, command: Command) =>
        (await load())(settingsFor(optionsOf(command).flags), command.optsWithGlobals()),
      );
  addShortcut(
    'native-tags',
    'Write real Reminders tags and subtasks',
    'Keep tags in the notes again',
    async () => (await import('./native-tags.ts')).setUpNativeTags,
  );
  addShortcut(
    'notes',
    'Add to any note, and write real headings, tables and checklists',
    'Write to Notes by script alone again',
    async () => (await import('./notes.ts')).setUpNotes,
  );
  setup
    .command('skills')
    .description('Teach terminal agents to use the command line')
    .addArgument(new Argument('<agents...>').choices(Object.keys(SKILL_FOLDERS)))
    .option('--dry-run, --print', PRINT)
    .addOption(new Option('-y, --yes').hideHelp())
    .action(async (agents: string[], _, command: Command) => {
      const { print, json } = command.optsWithGlobals();
      const { installSkills } = await import('./skills.ts');
      installSkills(settingsFor({}), agents, { print, json });
    });
}
