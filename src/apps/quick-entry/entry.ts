/**
 * Quick entry: one line, such as "Lunch friday 1pm at Cafe Nord for 45 min", as the parts of a reminder or an event.
 * The other files only find the parts. What a date, a length or a rule means is decided where arguments are read.
 */
import { AppError, quote } from '../../core/errors.ts';
import { dayOf, type Instant } from '../../core/time/moment.ts';
import { LIMITS } from '../../core/tools/arguments.ts';
import { Draft, TAKEN, UnreadSchedule, words } from './draft.ts';
import { findTags, mentionsCollection, takeAlert, takeCollection, takePlace, takePriority } from './labels.ts';
import { findLeftovers } from './leftovers.ts';
import { findLocalRepeat } from './local-dates.ts';
import { ARGUMENT, type Dates, resolveSchedule } from './resolve.ts';
import { takeSchedule } from './schedule.ts';

export interface Entry {
  title: string;
  /** With the words that they were read from. */
  dates?: Dates & { phrase: string };
  /** Why there are no dates, though the line seems to have some. */
  doubt?: string;
  /** The name of its list or calendar. */
  collection?: string;
  tags: string[];
  priority?: string;
  location?: string;
  alertMinutes?: number;
  warnings: string[];
}

export interface EntryOptions {
  isEvent: boolean;
  now: Instant;
  /** The parts that are given apart from the line. Words for them stay in the title. */
  given?: Partial<Record<'collection' | 'priority' | 'location' | 'recurrence' | 'alarms', unknown>>;
  /** The names of the lists, or for an event the calendars. It is called only for a line that may name one. */
  collections?(): Promise<string[]>;
}

/** As in "Remind me to call" and "Remind me tomorrow to call". */
const OPENING = words(`(?<=^[${TAKEN} ,]*)remind me[${TAKEN} ,]+to`);

function reasonOf(error: unknown): string {
  if (error instanceof UnreadSchedule) return error.message;
  if (!(error instanceof AppError)) throw error;
  return error.message
    .replace(new RegExp(`^Input validation failed: (?:${ARGUMENT}|[\\w.]+): `), '')
    .replace(/^The /, 'the ')
    .replace(/ Give the one you mean\.| Use 2027.*|; a range is.*(?=\.)/, '');
}

/** The dates are read whole or not at all: half of "every weekday at 5" would make a wrong item. */
async function takeDates(draft: Draft, { isEvent, now, given }: EntryOptions): Promise<Partial<Entry>> {
  const earlier = draft.text;
  const warnings: string[] = [];
  const warn = (text: string): void => void warnings.push(text.replace(`${ARGUMENT} "`, '"'));
  try {
    const schedule = await takeSchedule(draft, { isEvent, hasRule: !!given?.recurrence, today: dayOf(now), warn });
    const phrase = draft.readSince(earlier);
    const dates = await resolveSchedule(schedule, { isEvent, title: draft.title, now, warn });
    if (dates && !draft.title) throw new UnreadSchedule(`${quote(phrase)} is all there is, and leaves no title.`);
    if (dates) return { dates: { ...dates, phrase }, warnings };
    draft.text = earlier;
    return {};
  } catch (error) {
    draft.text = earlier;
    return { doubt: reasonOf(error) };
  }
}

function leftoverNote(draft: Draft): string | undefined {
  const local = findLocalRepeat(draft);
  const leftovers = [...findLeftovers(draft), ...(local ? [local] : [])];
  if (leftovers.length === 0) return undefined;
  return `${leftovers.map(quote).join(' and ')} could be part of the title, or a date or repeat in a form that is not known.`;
}

export async function readEntry(line: string, options: EntryOptions): Promise<Entry> {
  const { isEvent, given = {}, collections } = options;
  const whole: Entry = { title: line.trim(), tags: [], warnings: [] };
  // No title could be left within the limit, which the write then reports.
  if (line.length > 2 * LIMITS.title) return whole;
  const draft = new Draft(line);
  const untouched = draft.text;
  const takeTags = (mark: '#' | '@'): string[] =>
    isEvent ? [] : findTags(draft, mark).map((piece) => draft.take(piece).text.slice(1));

  const names = !given.collection && mentionsCollection(draft) ? await collections?.() : undefined;
  const collection = names && takeCollection(draft, names);
  const tags = takeTags('#');
  const takeLevel = (): string | undefined => (isEvent || given.priority ? undefined : takePriority(draft));
  let priority = takeLevel();
  const beforeAlert = draft.text;
  let alertMinutes = given.alarms ? undefined : takeAlert(draft);
  const { dates, doubt, warnings = [] } = await takeDates(draft, options);
  // An alert counts from the date.
  if (!dates) [draft.text, alertMinutes] = [beforeAlert, undefined];
  // These count only at the end of the title, which shows now that the dates are gone.
  priority ??= takeLevel();
  tags.push(...takeTags('@'));
  const leftover = doubt ? undefined : leftoverNote(draft);
  const location = isEvent && !given.location ? takePlace(draft) : undefined;
  if (!isEvent) draft.takeFirst(OPENING);

  if (dates && leftover) warnings.push(`Not everything was read: ${leftover}`);
  for (const { text } of isEvent && names ? findTags(draft, '#') : [])
    warnings.push(`No calendar is named ${quote(text.slice(1))} and an event has no tags, so it stays in the title.`);
  const reason = dates ? undefined : (doubt ?? leftover);
  if (draft.text === untouched || !draft.title) return { ...whole, doubt: reason };
  return { title: draft.title, dates, doubt: reason, collection, tags, priority, location, alertMinutes, warnings };
}
