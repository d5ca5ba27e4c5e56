/** The everyday words for actions, options and values. */
import { invalidInput, quote } from '../../core/errors.ts';
import type { Arguments } from '../../core/tools/arguments.ts';
import type { Tool } from '../../core/tools/definition.ts';

export const PRIORITIES: Record<string, number> = { none: 0, high: 1, medium: 5, low: 9 };

const VERBS: Record<string, string> = { create: 'add', update: 'edit', delete: 'rm' };

export const OPTION_ALIASES: Record<string, string> = {
  filterList: 'list',
  targetList: 'list',
  filterCalendar: 'calendar',
  targetCalendar: 'calendar',
  calendars: 'calendar',
  startDate: 'start',
  endDate: 'end',
  dueDate: 'due',
  dueWithin: 'due',
  filterPriority: 'priority',
};

/** The options of `add` that suit only one kind of item. */
export const REMINDER_OPTIONS = ['targetList', 'priority', 'tags'];
export const EVENT_OPTIONS = ['targetCalendar', 'startDate', 'endDate', 'durationMinutes', 'location'];

export function aliasesOf({ actions }: Tool, action: string): string[] {
  // Where `read` needs an id, it is `search` that lists.
  const lists = actions.search ? 'search' : 'read';
  const aliases = [
    action.includes('_') && action.replaceAll('_', '-'),
    VERBS[action],
    action === lists && !actions.agenda && 'list',
  ];
  return aliases.flatMap((alias) => alias || []);
}

/** Words as `dueWithin` spells them, as `this-week` for "week". */
export function dueChoiceOf(words: string): string {
  return words
    .toLowerCase()
    .replace(/^(?:this )?week$/, 'this-week')
    .replace(/^(?:no date|undated)$/, 'no-date');
}

/** `dueChoices` are the values that `dueWithin` takes. Any other `--due` of a read is one day. */
export function withPlainValues(args: Arguments, dueChoices: unknown[] = []): Arguments {
  const { priority, dueWithin } = args;
  const word = String(priority).toLowerCase();
  if (priority !== undefined && !Object.hasOwn(PRIORITIES, word) && !/^\d*$/.test(word))
    throw invalidInput('priority', `${quote(word)} is not high, medium, low, none or a number from 0 to 9.`);
  const within = dueChoiceOf(String(dueWithin));
  return {
    ...args,
    ...(Object.hasOwn(PRIORITIES, word) && { priority: PRIORITIES[word] }),
    ...(dueWithin !== undefined &&
      (dueChoices.includes(within)
        ? { dueWithin: within }
        : !args.startDate && !args.endDate && { dueWithin: undefined, startDate: dueWithin, endDate: dueWithin })),
  };
}
