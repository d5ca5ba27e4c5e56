/** Moving a date by a length of time, as in `1h`, `-30m`, `2d`, `1w`, `1mo` or `1y`. */
import { invalidInput, quote } from '../errors.ts';
import { addMonths, dayOf, daysBetween, daysLater, isDay, type Moment } from './moment.ts';
import { HOUR, MINUTE } from './zone.ts';

/** Months and days are counted on the calendar, so they keep the wall clock. `elapsed` is real time, in milliseconds. */
export interface Shift {
  months: number;
  days: number;
  elapsed: number;
}

const PART =
  /(\d{1,6}(?:\.\d{1,3})?) ?(y(?:ears?|rs?)?|mo(?:nths?|s)?|w(?:eeks?|ks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?)(?![a-z]) ?/gy;
const UNITS: Record<string, Partial<Shift>> = {
  y: { months: 12 },
  mo: { months: 1 },
  w: { days: 7 },
  d: { days: 1 },
  h: { elapsed: HOUR },
  m: { elapsed: MINUTE },
};
/** Further than any move that stays within the years 1900 to 2200. */
const MOST_MONTHS = 12 * 301;
const OUT_OF_RANGE = 'would move the item outside the years 1900 to 2200.';

/** A capital M is a month to some and a minute to others. Only after hours, as in `1H30M`, is it clear. */
function refuseCapitalM(text: string): void {
  const [, count] = /([\d.]+) ?M(?![a-zA-Z])/.exec(text) ?? [];
  if (count && !/h[a-z]* ?[\d.]+ ?m(?![a-z])/i.test(text))
    throw invalidInput('shift', `${quote(text)} is unclear. Write ${count}mo for months, or ${count}m for minutes.`);
}

export function parseShift(text: string): Shift {
  refuseCapitalM(text);
  const [, sign, length = ''] = /^([+−-]?) ?(.*)$/s.exec(text.trim().toLowerCase()) ?? [];
  const parts = [...length.matchAll(PART)];
  const sizeOf = (unit: string): Partial<Shift> => UNITS[unit.startsWith('mo') ? 'mo' : unit.charAt(0)] ?? {};
  const total = (field: keyof Shift): number =>
    parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * (sizeOf(unit)[field] ?? 0), 0);
  const [months, days, minutes] = [total('months'), total('days'), Number((total('elapsed') / MINUTE).toFixed(6))];
  const isWhole = parts.map(([part]) => part).join('') === length && [months, days, minutes].every(Number.isInteger);
  if (!isWhole || months + days + minutes === 0) {
    throw invalidInput(
      'shift',
      `${quote(text)} is not a length to move by. Give whole years, months, weeks, days, hours or minutes, as in 1y, 1mo, 1w, 2d, 1h30m or -30m.`,
    );
  }
  if (months > MOST_MONTHS) throw invalidInput('shift', OUT_OF_RANGE);
  const direction = sign && sign !== '+' ? -1 : 1;
  return { months: direction * months, days: direction * days, elapsed: direction * minutes * MINUTE };
}

/** Months and days are counted on the clock of `zone`, or of the user's zone without it. */
export function shifted(moment: Moment, { months, days, elapsed }: Shift, zone?: string): Moment {
  const day = dayOf(moment, zone);
  const later = daysLater(moment, daysBetween(day, addMonths(day, months)) + days, zone);
  if (isDay(later) && elapsed !== 0)
    throw invalidInput(
      'shift',
      'is in hours or minutes, but this item is all-day. Shift it by days, or give it a time.',
    );
  const moved = isDay(later) ? later : later + elapsed;
  if (!/^(?:19|2[01])\d\d-|^2200-/.test(dayOf(moved, zone))) throw invalidInput('shift', OUT_OF_RANGE);
  return moved;
}
