/** The planner's effect in words, for the preview, the form and the reply. */
import { quote } from '../../../core/errors.ts';
import { shortId } from '../../../core/short-id.ts';
import { dayOf, formatMoment, type Moment, startOf } from '../../../core/time/moment.ts';
import type { SeriesChange } from '../../../model/series/change.ts';
import type { Effect } from '../../../model/series/effect.ts';
import { asWhole, lastSlot, type Series, startAt } from '../../../model/series/series.ts';
import type { CalendarEvent } from '../../../model/types.ts';

const MOVES_LISTED = 3;
const DATES_LISTED = 6;
const EDITS_LISTED = 20;

function when(moment: Moment): string {
  return formatMoment(moment).slice(0, 16);
}

function listOf(texts: string[], most: number, goesOn = false): string {
  const rest = texts.length > most ? ` and ${texts.length - most} more` : '';
  return texts.slice(0, most).join(', ') + (goesOn ? ' and so on, with no end' : rest);
}

function moveInWords({ from, to }: Effect['moved'][number]): string {
  return from.start === to.start
    ? `${when(from.start)} to end at ${when(to.end)}`
    : `${when(from.start)} to ${when(to.start)}`;
}

export function effectInWords({
  moved,
  appeared,
  gone,
  setApart,
  openFrom,
}: Effect): Record<string, string> | undefined {
  const goesOn = (last: CalendarEvent | undefined): boolean =>
    openFrom !== undefined && last !== undefined && startOf(last.start) >= openFrom;
  const dates = (events: CalendarEvent[]): string =>
    listOf(
      events.map(({ start }) => when(start)),
      DATES_LISTED,
      goesOn(events.at(-1)),
    );
  const lists = Object.entries({
    moves: listOf(moved.map(moveInWords), MOVES_LISTED, goesOn(moved.at(-1)?.from)),
    appears: dates(appeared),
    goes: dates(gone),
    setApart: dates(setApart),
  }).filter(([, text]) => text);
  return lists.length > 0 ? Object.fromEntries(lists) : undefined;
}

/** Names each occurrence that was edited on its own, and that does not simply follow its series. */
export function editWarnings({ goneEdits, setApart, keptOwn }: Effect): string[] {
  const named = (events: CalendarEvent[]): string =>
    listOf(
      events.map(({ title, start }) => `${quote(title)} at ${when(start)}`),
      EDITS_LISTED,
    );
  return [
    goneEdits.length > 0 && `These had been edited on their own, and are deleted too: ${named(goneEdits)}.`,
    setApart.length > 0 &&
      `These edited occurrences have no place in the series any more, so each is kept as an event of its own: ${named(setApart)}.`,
    keptOwn.length > 0 &&
      `These keep the values that were edited in them alone: ${named(keptOwn)}. To change one, give its occurrenceDate.`,
  ].filter((warning) => warning !== false);
}

function stretchOf(series: Series): string {
  const last = lastSlot(series);
  return `from ${dayOf(asWhole(series).start)}${last === undefined ? '' : ` to ${dayOf(startAt(series, last))}`}`;
}

export function piecesWarning(changes: SeriesChange[]): string {
  const pieces = changes.map(({ before }) => `${quote(shortId(before.fields.id))} (${stretchOf(before)})`);
  return `This series is stored in pieces, and the change reaches ${pieces.length > 1 ? 'these' : 'this one'}: ${listOf(pieces, EDITS_LISTED)}.`;
}

export function namesakesWarning(namesakes: Series[]): string {
  return `A series of the same title runs ${listOf(namesakes.map(stretchOf), DATES_LISTED)}. It counts as another series, and is left as it is.`;
}
