/** Moving a date by a length of time, as in `1h`, `-30m`, `2d` or `1w`. */
import { invalidInput, quote } from '../errors.ts';
import { dayOf, daysLater, isDay, type Moment } from './moment.ts';
import { HOUR, MINUTE } from './zone.ts';

/** Days are counted on the calendar, so they keep the wall clock. `elapsed` is real time, in milliseconds. */
export interface Shift {
  days: number;
  elapsed: number;
}

const PART = /(\d{1,6}(?:\.\d{1,3})?) ?(w(?:eeks?|ks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?)(?![a-z]) ?/gy;
const UNITS: Record<string, Shift> = {
  w: { days: 7, elapsed: 0 },
  d: { days: 1, elapsed: 0 },
  h: { days: 0, elapsed: HOUR },
  m: { days: 0, elapsed: MINUTE },
};

export function parseShift(text: string): Shift {
  const [, sign, length = ''] = /^([+−-]?) ?(.*)$/s.exec(text.trim().toLowerCase()) ?? [];
  const parts = [...length.matchAll(PART)];
  const total = (field: keyof Shift): number =>
    parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * (UNITS[unit.charAt(0)]?.[field] ?? 0), 0);
  const [days, minutes] = [total('days'), Number((total('elapsed') / MINUTE).toFixed(6))];
  const isWhole = parts.map(([part]) => part).join('') === length && [days, minutes].every(Number.isInteger);
  if (!isWhole || days + minutes === 0) {
    throw invalidInput(
      'shift',
      `${quote(text)} is not a length to move by. Give weeks, days, hours or minutes, as in 1w, 2d, 1h30m or -30m.`,
    );
  }
  const direction = sign && sign !== '+' ? -1 : 1;
  return { days: direction * days, elapsed: direction * minutes * MINUTE };
}

/** Days are counted on the clock of `zone`, or of the user's zone without it. */
export function shifted(moment: Moment, { days, elapsed }: Shift, zone?: string): Moment {
  const later = daysLater(moment, days, zone);
  if (isDay(later) && elapsed !== 0)
    throw invalidInput(
      'shift',
      'is in hours or minutes, but this item is all-day. Shift it by days, or give it a time.',
    );
  const moved = isDay(later) ? later : later + elapsed;
  if (!/^(?:19|2[01])\d\d-|^2200-/.test(dayOf(moved, zone)))
    throw invalidInput('shift', 'would move the item outside the years 1900 to 2200.');
  return moved;
}
