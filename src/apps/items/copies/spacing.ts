/**
 * Where copies go when a call gives one date for all of them. The earliest lands on it, and the others keep their
 * distance: Monday 16:00 and Thursday 17:30, copied to Monday the 25th, fall on the 25th at 16:00 and the 28th at 17:30.
 */
import { counted } from '../../../core/plural.ts';
import {
  dayOf,
  daysBetween,
  daysLater,
  formatMoment,
  isDay,
  type Moment,
  startOf,
  wallOf,
  weekdayOf,
} from '../../../core/time/moment.ts';
import { checkZone, type DateContext, parseMoment } from '../../../core/time/parse.ts';
import { DAY, fromWall } from '../../../core/time/zone.ts';

export interface Dated {
  at: Moment;
  timeZone?: string;
}

export interface SharedDate {
  argument: string;
  text: string;
  timezone?: string;
}

/** Gives the function that says where each of the originals goes, as a date that a call could give. */
export async function spacedFrom(
  originals: [Dated, ...Dated[]],
  { argument, text, timezone }: SharedDate,
  context: DateContext,
): Promise<(original: Dated) => string> {
  const zone = checkZone('timezone', timezone);
  const inOrder = originals.map(({ at }) => at).sort((a, b) => startOf(a, zone) - startOf(b, zone));
  const firstDay = dayOf(inOrder[0] ?? originals[0].at, zone);
  const asked = await parseMoment(argument, text, context, { zone, forWrite: true, day: firstDay });
  const days = daysBetween(firstDay, dayOf(asked, zone));
  const timed = inOrder.find((at) => !isDay(at));
  // A time of day is that of the first one that has a time, and the later ones follow it on the user's clock.
  const clockOf = (at: Moment): number => wallOf(at, zone) - wallOf(dayOf(at, zone));
  const later = isDay(asked) || timed === undefined ? undefined : clockOf(asked) - clockOf(timed);
  return ({ at, timeZone }) => {
    if (!isDay(asked) && timed === undefined)
      return formatMoment(fromWall(wallOf(at) + days * DAY + clockOf(asked), zone));
    if (later === undefined || isDay(at)) return formatMoment(daysLater(at, days, timeZone));
    return formatMoment(fromWall(wallOf(at, zone) + days * DAY + later, zone));
  };
}

/** "To the 25th" may have meant the week of the 25th, so a set of days that lands on other weekdays is pointed out. */
export function warnOfNewWeekdays(moves: { from: Moment; to: Moment }[], { warn }: DateContext): void {
  const [first] = moves.toSorted((a, b) => startOf(a.from) - startOf(b.from));
  if (!first || new Set(moves.map(({ from }) => dayOf(from))).size < 2) return;
  const [from, to] = [dayOf(first.from), dayOf(first.to)];
  if (weekdayOf(from) === weekdayOf(to)) return;
  const days = daysBetween(from, to);
  const weeks = Math.round(days / 7) || Math.sign(days);
  warn(
    `The earliest copy is on ${to} and the others keep their spacing, ${counted(Math.abs(days), 'day')} ${days > 0 ? 'later' : 'earlier'}, so the weekdays change. shift "${weeks}w" would keep them.`,
  );
}
