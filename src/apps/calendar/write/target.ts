/** Which occurrences a call means. That is never guessed, since every occurrence of a series has the same id. */

import { AppError, hasCode, invalidInput, notFound, quote } from '../../../core/errors.ts';
import { dayOf, endOf, formatMoment, isDay, type Moment, startOf, wallOf } from '../../../core/time/moment.ts';
import { checkZone, parseMoment } from '../../../core/time/parse.ts';
import { DAY, fromWall } from '../../../core/time/zone.ts';
import { asWhole, firstSlot, type Series, slotOf, startAt } from '../../../model/series/series.ts';
import type { CalendarEvent } from '../../../model/types.ts';
import type { ItemRef } from '../../../stores/store.ts';
import type { EventScope } from '../../collections/scope.ts';
import type { DeleteInput } from '../inputs.ts';
import { loadPieces } from '../series/pieces.ts';

/** The arguments that say which event is meant, and change nothing. */
export const ADDRESSING = ['id', 'occurrenceDate', 'span'];

export interface Selection {
  reach: 'single' | 'occurrence' | 'future' | 'series';
  target: ItemRef;
  /** The event as a whole, and the occurrence that was named, if one was. */
  series: CalendarEvent;
  named?: CalendarEvent;
  /** The span is "future-events". From the first occurrence of a piece, that reaches the piece as a whole `series`. */
  isFromNamed?: boolean;
}

export async function getEvent(scope: EventScope, id: string): Promise<CalendarEvent> {
  const [event] = scope.onlyVisible(await scope.store.get([{ id }]));
  if (!event) throw notFound('Event', id);
  return event;
}

/** The original starts that a bare date could mean in a timed series: the usual time that day, and those of any shown on it. */
async function slotsOn(scope: EventScope, series: CalendarEvent, day: string, zone?: string): Promise<Moment[]> {
  const { id, collectionId, timeZone } = series;
  const clock = ((wallOf(series.occurrence ?? series.start, timeZone) % DAY) + DAY) % DAY;
  const usual = [-DAY, 0, DAY].map((shift) => fromWall(wallOf(day) + shift + clock, timeZone));
  const { rows } = await scope.store.find({ from: startOf(day, zone), to: endOf(day, zone), collectionId });
  const listed = rows.flatMap((row) => (row.id === id && dayOf(row.start, zone) === day ? (row.occurrence ?? []) : []));
  return [...new Set([...usual.filter((slot) => dayOf(slot, zone) === day), ...listed])];
}

async function getOccurrence(
  scope: EventScope,
  series: CalendarEvent,
  text: string,
  zone?: string,
): Promise<CalendarEvent> {
  const moment = await parseMoment('occurrenceDate', text, scope.context, { zone });
  const { id, start } = series;
  if (series.occurrence === undefined) {
    if (moment === start || ((isDay(moment) || isDay(start)) && dayOf(moment, zone) === dayOf(start, zone)))
      return series;
    throw invalidInput(
      'occurrenceDate',
      `this event does not repeat, and it starts at ${formatMoment(start)}. Leave occurrenceDate out.`,
    );
  }
  let slots = [moment];
  if (isDay(series.occurrence) && startOf(dayOf(moment)) === moment) slots = [dayOf(moment)];
  if (!isDay(series.occurrence) && isDay(moment)) slots = await slotsOn(scope, series, moment, zone);
  const [event, ...others] = scope.onlyVisible(await scope.store.get(slots.map((occurrence) => ({ id, occurrence }))));
  if (!event) {
    throw new AppError(
      'not_found',
      `${quote(text)} is not an occurrence of this series. Read the events around that day, and give an occurrenceDate exactly as listed.`,
    );
  }
  if (others.length > 0) {
    const each = [event, ...others]
      .slice(0, 5)
      .map(
        (one) => `${quote(formatMoment(one.occurrence ?? one.start))} for the one shown at ${formatMoment(one.start)}`,
      );
    throw new AppError(
      'ambiguous',
      `More than one occurrence could be meant by ${quote(text)}. Give occurrenceDate ${each.join(', or ')}.`,
    );
  }
  return event;
}

/** "From 1 March on" need not name a day on which the series falls, so the error gives the first occurrence after it. */
async function namingNext(
  { context }: EventScope,
  error: AppError,
  pieces: Series[],
  text: string,
  zone?: string,
): Promise<AppError> {
  const moment = await parseMoment('occurrenceDate', text, { ...context, warn() {} }, { zone });
  for (const piece of pieces) {
    const slot = firstSlot(piece, slotOf(piece, moment));
    if (slot !== undefined)
      return new AppError(error.code, `${error.message} The next is ${formatMoment(startAt(piece, slot))}.`);
  }
  return error;
}

/** An id stays good for the whole series after a split, so a date that its own piece lacks is looked for in the others. */
export async function getOccurrenceInPieces(
  scope: EventScope,
  series: CalendarEvent,
  text: string,
  zone?: string,
): Promise<{ series: CalendarEvent; named: CalendarEvent }> {
  try {
    return { series, named: await getOccurrence(scope, series, text, zone) };
  } catch (error) {
    if (!hasCode(error, 'not_found')) throw error;
    const { own, pieces } = await loadPieces(scope, series.id, ['earlier', 'later']);
    for (const piece of pieces.filter((each) => each !== own)) {
      const other = scope.redact(asWhole(piece));
      const named = await getOccurrence(scope, other, text, zone).catch((missing) => {
        if (!hasCode(missing, 'not_found')) throw missing;
      });
      if (named) return { series: other, named };
    }
    throw await namingNext(scope, error, pieces, text, zone);
  }
}

export async function selectEvent(scope: EventScope, input: DeleteInput, looksInPieces = true): Promise<Selection> {
  const event = await getEvent(scope, input.id);
  scope.writable(event.collectionId);
  return findSelection(scope, event, input, looksInPieces);
}

/** As `selectEvent`, for an event that need not be writable. */
export async function findSelection(
  scope: EventScope,
  event: CalendarEvent,
  input: DeleteInput,
  looksInPieces = true,
): Promise<Selection> {
  const { span, occurrenceDate: text } = input;
  const zone = text && checkZone('timezone', input.timezone);
  const { series, named } =
    text && looksInPieces
      ? await getOccurrenceInPieces(scope, event, text, zone)
      : { series: event, named: text ? await getOccurrence(scope, event, text, zone) : undefined };
  const { id } = series;
  if (series.occurrence === undefined) return { reach: 'single', target: { id }, series };
  if (span === 'all-events') return { reach: 'series', target: { id }, series, named };
  if (!named) {
    throw new AppError(
      'ambiguous',
      'This event repeats, so say which occurrences: occurrenceDate alone for one; occurrenceDate with span "future-events" for it and all later ones; or span "all-events" for the whole series, past included.',
    );
  }
  const { occurrence } = named;
  if (span !== 'future-events') return { reach: 'occurrence', target: { id, occurrence }, series, named };
  const isFirst = startOf(occurrence ?? 0) <= startOf(series.occurrence);
  return { reach: isFirst ? 'series' : 'future', target: { id }, series, named, isFromNamed: true };
}

export function onlyWholeSeriesMoves(): AppError {
  return invalidInput('targetCalendar', 'only a whole series can move to another calendar. Use span "all-events".');
}

export function eventLabel(scope: EventScope, { reach, series, named = series }: Selection): string {
  if (reach === 'series') return `every occurrence of the ${scope.label(series)}`;
  return `${reach === 'occurrence' ? 'one occurrence of the ' : ''}${scope.label(named)} at ${formatMoment(named.start)}`;
}
