/** The commands for daily use. Each is a short form of an action. */
import type { Command } from 'commander';
import { EVENT_OPTIONS, REMINDER_OPTIONS } from '../actions/aliases.ts';
import { actionOptions, addAction, type CommandVariant } from '../actions/command.ts';
import { optionsOf, type SettingsFor } from '../actions/options.ts';
import { examplesHelp } from '../help/examples.ts';
import { toolNamed } from '../tools.ts';

interface Everyday {
  description: string;
  alias?: string;
  build(command: Command, settingsFor: SettingsFor): void;
}

export const COMPLETE: CommandVariant = { fixed: { completed: true }, only: ['dryRun'] };

function actionCommand(noun: string, action: string, how?: CommandVariant): Everyday['build'] {
  return (command, settingsFor) => addAction(command, toolNamed(noun), action, settingsFor, how);
}

function addOptions(command: Command, noun: string, action: string, names?: string[]): Command {
  for (const option of actionOptions(toolNamed(noun), action, names)) command.addOption(option);
  return command;
}

/** With `when`, the command is that day's or week's agenda. */
function agendaOf(when?: string): Everyday['build'] {
  return (command, settingsFor) => {
    if (!when) {
      addOptions(command, 'planner', 'agenda', ['startDate', 'endDate'])
        .argument('[when...]', 'A day, such as tomorrow or friday; or week, next week or last week')
        .option('--week', 'The week around that day');
    }
    if (when === 'week') command.argument('[which...]', 'next, last, or a day in the week');
    addOptions(command, 'planner', 'agenda', ['calendars', 'dayStart', 'dayEnd', 'timezone'])
      .option('--html [file]', 'Write it as a web page, to a .html file or standard output')
      .addHelpText('after', examplesHelp(command.name()))
      .action(async () => {
        const { json, flags, own } = optionsOf(command);
        const words = when && command.args.length === 0 ? [when] : command.args;
        const options = when === 'week' ? { ...own, week: true } : own;
        await (await import('../agenda/command.ts')).agenda(settingsFor(flags), words, options, json);
      });
  };
}

function buildAdd(command: Command, settingsFor: SettingsFor): void {
  command.argument(
    '<text...>',
    'The title, with any date, time, repeat, #list, #tag and p1 to p3; for an event, its length and place',
  );
  addOptions(command, 'reminders', 'create', ['dueDate', ...REMINDER_OPTIONS]);
  command.option('--event', 'Add a calendar event, not a reminder');
  command.option('--start, --start-date <date>', 'For an event, the same as --due');
  const shared = ['note', 'alarms', 'recurrence', 'dryRun'];
  addOptions(command, 'events', 'create', [...EVENT_OPTIONS.filter((name) => name !== 'startDate'), ...shared])
    .addHelpText('after', examplesHelp('add'))
    .action(async (words: string[]) => {
      const { json, flags, own } = optionsOf(command);
      await (await import('./add.ts')).add(settingsFor(flags), words.join(' '), own, json);
    });
}

export function buildList(command: Command, settingsFor: SettingsFor): void {
  addOptions(command, 'reminders', 'read')
    .argument('[list or day...]', 'The name of a list; or when they are due, such as today, overdue or next week')
    .addHelpText('after', examplesHelp('list'))
    .action(async () => {
      const { json, flags, own } = optionsOf(command);
      await (await import('./list.ts')).list(settingsFor(flags), command.args.join(' '), own, json);
    });
}

function buildSnooze(command: Command, settingsFor: SettingsFor): void {
  addOptions(command, 'reminders', 'update', ['dryRun'])
    .argument('<reminder>', 'Its id, the start of that, or words of its title')
    .argument('<when...>', 'A length such as 2h, 2d or 1w, or a date such as "friday 9am" or "next week"')
    .addHelpText('after', examplesHelp('snooze'))
    .action(async () => {
      const { json, flags, own } = optionsOf(command);
      await (await import('./snooze.ts')).snooze(settingsFor(flags), command.args, own, json);
    });
}

const EVERYDAY: Record<string, Everyday> = {
  today: { description: "Draw today's events and reminders", build: agendaOf('today') },
  tomorrow: { description: "Draw tomorrow's", build: agendaOf('tomorrow') },
  week: { description: "Draw this week's, or another's", build: agendaOf('week') },
  agenda: { description: 'Draw any day or week', build: agendaOf() },
  add: { description: 'Add a reminder, or with --event an event', build: buildAdd },
  list: { description: 'List the open reminders', build: buildList },
  done: {
    description: 'Complete a reminder',
    alias: 'complete',
    build: actionCommand('reminders', 'update', COMPLETE),
  },
  snooze: { description: 'Put a reminder off', build: buildSnooze },
  edit: { description: 'Change a reminder', build: actionCommand('reminders', 'update') },
  rm: { description: 'Delete a reminder', build: actionCommand('reminders', 'delete') },
  search: { description: 'Search every app that is on', build: actionCommand('planner', 'search') },
  undo: { description: 'Take back the last change, or the ones named', build: actionCommand('history', 'undo') },
};

/** Deriving options takes time, so it is done only for a command that is among the `words` typed. */
export function addEveryday(program: Command, words: string[], settingsFor: SettingsFor): void {
  for (const [name, { description, alias, build }] of Object.entries(EVERYDAY)) {
    const command = program.command(name).description(description);
    if (alias) command.alias(alias);
    if (words.includes(name) || (alias && words.includes(alias))) build(command, settingsFor);
  }
}
