/** Reads which reminder is put off, and until when. */
import { dayOf, formatMoment, type Instant } from '../../core/time/moment.ts';
import type { DateContext } from '../../core/time/parse.ts';
import { type Shift, shifted } from '../../core/time/shift.ts';
import { dayPhrase } from './days.ts';
import { readEntry } from './entry.ts';
import { lengthIn, lengthPhrase } from './lengths.ts';
import { daysOfStretch } from './resolve.ts';

/** Either a length to put it off by, or its new due date. */
export type Snooze = { reference: string } & ({ length: Shift } | { length?: undefined; dueDate: string });

const LEAD = /^(?:until|till?|to|for|by) /i;

/** The last words say until when, and the words before them which reminder. */
export async function readSnooze(words: string[], context: DateContext): Promise<Snooze | undefined> {
  const whenFrom = (index: number): string => words.slice(index).join(' ').replace(LEAD, '');
  for (let index = 1; index < words.length && words[index - 1] !== 'in'; index++) {
    const length = lengthIn(whenFrom(index));
    if (length) return { reference: words.slice(0, index).join(' '), length };
  }
  const [reference = ''] = words;
  if (words.length === 2) {
    const phrase = dayPhrase(whenFrom(1).toLowerCase());
    const [first] = (await daysOfStretch(phrase, context)) ?? [];
    return { reference, dueDate: first ?? phrase };
  }
  const line = words.join(' ').replace(/ (?:until|till|to) (?!.* (?:until|till|to) )/, ' by ');
  const { title, dates } = await readEntry(line, { isEvent: false, now: context.now });
  return dates && !dates.recurrence ? { reference: title, dueDate: formatMoment(dates.start) } : undefined;
}

/**
 * The arguments that put a reminder off by `length`. If it is overdue or has no time to count from, the length counts
 * from now, since from its due date it could stay overdue.
 */
export function snoozedBy(
  length: Shift,
  due: string | undefined,
  now: Instant,
): { shift: string } | { dueDate: string } {
  const isAhead = due && (due.length > 10 ? Date.parse(due) > now : due >= dayOf(now));
  if (isAhead && !(length.elapsed && due === dayOf(now))) return { shift: lengthPhrase(length) };
  return { dueDate: formatMoment(shifted(length.elapsed ? now : dayOf(now), length)) };
}
