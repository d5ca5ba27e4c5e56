/** `add` and `snooze`, which read a date or a length of time from the end of what was typed. */
import { AppError, quote } from '../core/errors.ts';
import type { Settings } from '../core/settings/settings.ts';
import { dayOf, formatMoment, type Moment, weekdayName } from '../core/time/moment.ts';
import { parseShift, type Shift, shifted } from '../core/time/shift.ts';
import type { Arguments } from '../core/tools/arguments.ts';
import { EVENT_OPTIONS, OPTION_ALIASES, REMINDER_OPTIONS, withPlainValues } from './aliases.ts';
import { performByReference, runAction } from './run-action.ts';
import { sayOnStderr } from './terminal.ts';
import { toolNamed } from './tools.ts';
import { trailingDate } from './trailing-date.ts';
import { kebab, warn } from './wording.ts';

function inWords(moment: Moment): string {
  return `${weekdayName(dayOf(moment))} ${formatMoment(moment).slice(0, 16).replace('T', ' at ')}`;
}

export async function add(settings: Settings, text: string, options: Arguments, json: boolean): Promise<void> {
  const { event, dueDate, ...rest } = withPlainValues(options);
  const isEvent = Boolean(event || rest.targetCalendar);
  const stray = (isEvent ? REMINDER_OPTIONS : EVENT_OPTIONS).find((name) => name in rest);
  if (stray) {
    const reason = isEvent ? 'is for a reminder, and this is an event' : 'is for an event, so add --event';
    throw new AppError('invalid_input', `--${OPTION_ALIASES[stray] ?? kebab(stray)} ${reason}.`);
  }
  const [tool, dateArgument] = isEvent ? [toolNamed('events'), 'startDate'] : [toolNamed('reminders'), 'dueDate'];
  const create = (args: Arguments): Promise<void> =>
    runAction(settings, tool, { action: 'create', ...rest, ...args }, json);
  if (dueDate) return create({ title: text, [dateArgument]: dueDate });

  const reading = await trailingDate(text, Date.now());
  if (reading.phrase !== undefined && (isEvent || !reading.end)) {
    const { title, phrase, start, end, moment } = reading;
    if (end && (rest.endDate || rest.durationMinutes))
      throw new AppError(
        'invalid_input',
        `${quote(phrase)} has an end already, so leave out --end and --duration-minutes.`,
      );
    sayOnStderr(`Read ${quote(phrase)} as ${inWords(moment)}${end ? `, until ${end}` : ''}.`);
    return create({ title, [dateArgument]: start, ...(end && { endDate: end }) });
  }
  const doubt =
    reading.phrase === undefined ? reading.doubt : `${quote(reading.phrase)} has an end, which only an --event takes.`;
  if (isEvent) {
    const example =
      'End the text with its time, as in "Lunch friday 12-1pm", or give --due. For its length, add --end or --duration-minutes.';
    throw new AppError('invalid_input', `An event needs a date. ${doubt ? `${doubt} ` : ''}${example}`);
  }
  await create({ title: text });
  if (doubt) warn(`It has no due date, because ${doubt} To set one, use edit with --due.`);
}

function shiftIn(text: string): Shift | undefined {
  try {
    return parseShift(text);
  } catch {
    return undefined;
  }
}

/**
 * The arguments that snooze a reminder. If it is overdue or has no time to count from, the length counts from now,
 * since from its due date it could stay overdue.
 */
function snoozed(length: string, shift: Shift, due: string | undefined): Arguments {
  const { elapsed } = shift;
  const now = Date.now();
  const isAhead = due && (due.length > 10 ? Date.parse(due) > now : due >= dayOf(now));
  const isDueToday = due === dayOf(now);
  if (due && isAhead && !(elapsed && isDueToday)) return { shift: length };
  return { dueDate: formatMoment(shifted(elapsed ? now : dayOf(now), shift)) };
}

/** The last words say until when, and the words before them which reminder. */
async function splitSnooze(words: string[]): Promise<[reference: string, when: string]> {
  const at = words.findIndex((_, index) => index > 0 && shiftIn(words.slice(index).join(' ')));
  if (at > 0 && words[at - 1] !== 'in')
    return [
      words
        .slice(0, at)
        .join(' ')
        .replace(/ (?:for|by)$/, ''),
      words.slice(at).join(' '),
    ];
  if (words.length === 2) return [words[0] ?? '', words[1] ?? ''];
  const reading = await trailingDate(
    words.join(' ').replace(/ (?:until|till|to) (?!.* (?:until|till|to) )/, ' by '),
    Date.now(),
  );
  if (reading.phrase !== undefined) return [reading.title, reading.phrase];
  throw new AppError('invalid_input', 'Say which reminder and until when, as in: snooze "call mom" 2d');
}

export async function snooze(settings: Settings, words: string[], options: Arguments, json: boolean): Promise<void> {
  const tool = toolNamed('reminders');
  const [reference, when] = await splitSnooze(words);
  const update = { action: 'update', id: reference, span: 'this-occurrence', ...options };
  const shift = shiftIn(when);
  if (!shift) return runAction(settings, tool, { ...update, dueDate: when }, json);
  const [reminder] = (await performByReference(settings, tool, { action: 'read', id: reference })).envelope.records;
  if (reminder?.isCompleted)
    throw new AppError('not_found', `${quote(String(reminder.title))} is completed, so it was not snoozed.`);
  const due = typeof reminder?.dueDate === 'string' ? reminder.dueDate : undefined;
  await runAction(settings, tool, { ...update, id: reminder?.id, ...snoozed(when, shift, due) }, json);
}
