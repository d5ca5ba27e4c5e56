/** `add`, which makes a reminder or an event of one line. */
import type { RuleInput } from '../../apps/items/inputs.ts';
import { type Entry, readEntry } from '../../apps/quick-entry/entry.ts';
import { AppError, quote } from '../../core/errors.ts';
import { optionName } from '../../core/own-command.ts';
import { counted } from '../../core/plural.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { dayOf, formatMoment, formatOptional, type Moment, weekdayName } from '../../core/time/moment.ts';
import type { Arguments } from '../../core/tools/arguments.ts';
import { EVENT_OPTIONS, OPTION_ALIASES, PRIORITIES, REMINDER_OPTIONS, withPlainValues } from '../actions/aliases.ts';
import { runAction } from '../actions/run.ts';
import { sayOnStderr } from '../output/terminal.ts';
import { warn } from '../output/wording.ts';
import { perform } from '../perform.ts';
import { toolNamed } from '../tools.ts';

const KINDS = {
  reminder: { items: 'reminders', collections: 'lists', date: 'dueDate', target: 'targetList' },
  event: { items: 'events', collections: 'calendars', date: 'startDate', target: 'targetCalendar' },
};
const UNITS = { daily: 'day', weekly: 'week', monthly: 'month', yearly: 'year' };
const EVENT_ADVICE = 'Say when, as in "Lunch friday 1pm for 45 min", or give --due with --end or --duration-minutes.';

function momentInWords(moment: Moment): string {
  return `${weekdayName(dayOf(moment))} ${formatMoment(moment).slice(0, 16).replace('T', ' at ')}`;
}

function ruleInWords(rule: RuleInput): string {
  const { frequency = 'daily', interval, daysOfWeek, daysOfMonth, endDate, occurrenceCount } = rule;
  const days = daysOfWeek ?? daysOfMonth?.map((day) => (day === -1 ? 'the last day' : `day ${day}`));
  return [
    `every ${interval ? counted(interval, UNITS[frequency]) : UNITS[frequency]}`,
    days && ` on ${days.join(', ')}`,
    endDate && `, until ${endDate}`,
    occurrenceCount && `, ${counted(occurrenceCount, 'time')}`,
  ]
    .filter(Boolean)
    .join('');
}

function datesInWords({ phrase, start, end, recurrence }: NonNullable<Entry['dates']>): string {
  const until = end === undefined ? '' : `, until ${momentInWords(end)}`;
  const repeats = recurrence ? ` It repeats ${ruleInWords(recurrence)}.` : '';
  return `Read ${quote(phrase)} as ${momentInWords(start)}${until}.${repeats}`;
}

function refuseStrayOption(options: Arguments, isEvent: boolean): void {
  const stray = (isEvent ? REMINDER_OPTIONS : EVENT_OPTIONS).find((name) => name in options);
  if (!stray) return;
  const reason = isEvent ? 'is for a reminder, and this is an event' : 'is for an event, so add --event';
  throw new AppError('invalid_input', `--${OPTION_ALIASES[stray] ?? optionName(stray)} ${reason}.`);
}

async function namesOf(settings: Settings, noun: string): Promise<string[]> {
  const { envelope } = await perform(settings, toolNamed(noun), { action: 'read' });
  return envelope.records.map(({ title }) => String(title));
}

export async function add(settings: Settings, text: string, options: Arguments, json: boolean): Promise<void> {
  const { event, dueDate, ...given } = withPlainValues(options);
  const isEvent = Boolean(event || given.targetCalendar);
  refuseStrayOption(given, isEvent);
  const kind = isEvent ? KINDS.event : KINDS.reminder;
  const create = (args: Arguments): Promise<void> => {
    const present = Object.entries(args).filter(([, value]) => value !== undefined);
    return runAction(
      settings,
      toolNamed(kind.items),
      { action: 'create', ...given, ...Object.fromEntries(present) },
      json,
    );
  };
  if (dueDate && given.startDate) throw new AppError('invalid_input', 'Give --due or --start, and not both.');
  if (dueDate || given.startDate) return create({ title: text, [kind.date]: dueDate });

  const entry = await readEntry(text, {
    isEvent,
    now: Date.now(),
    given: { ...given, collection: given[kind.target] },
    collections: () => namesOf(settings, kind.collections),
  });
  const { title, dates, doubt, tags, priority, alertMinutes } = entry;
  if (isEvent && !dates)
    throw new AppError('invalid_input', `An event needs a date${doubt ? `, and ${doubt}` : '.'} ${EVENT_ADVICE}`);
  if (dates?.end !== undefined && (given.endDate || given.durationMinutes))
    throw new AppError(
      'invalid_input',
      `${quote(dates.phrase)} has an end already, so leave out --end and --duration-minutes.`,
    );
  if (dates) sayOnStderr(datesInWords(dates));
  await create({
    title,
    [kind.date]: formatOptional(dates?.start),
    endDate: formatOptional(dates?.end),
    recurrence: dates?.recurrence,
    [kind.target]: entry.collection,
    tags: tags.length > 0 ? [given.tags ?? [], tags].flat() : undefined,
    priority: priority && PRIORITIES[priority],
    location: entry.location,
    alarms: alertMinutes && [alertMinutes],
  });
  entry.warnings.forEach(warn);
  if (doubt)
    warn(
      `${given.recurrence ? 'No date was read' : 'It has no due date'}, because ${doubt} To set one, use edit with --due.`,
    );
}
