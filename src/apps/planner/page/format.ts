/** Days and clock times in the viewer's locale. They are formatted as UTC, which leaves them as the server gave them. */
import { type AgendaEntry, dayIn, minutesIn } from '../day-layout.ts';

const formats = new Map<string, Intl.DateTimeFormat>();
let locale: string | undefined;

/** If Intl does not know the name, the browser's own locale is used. */
export function setLocale(name: string): void {
  try {
    [locale] = Intl.getCanonicalLocales(name);
    formats.clear();
  } catch {
    locale = undefined;
  }
}

function formatOf(options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  const key = JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' });
  formats.set(key, format);
  return format;
}

export function dayText(day: string, options: Intl.DateTimeFormatOptions): string {
  return formatOf(options).format(Date.parse(day));
}

export function daysText(first: string, last: string): string {
  const weekday = first === last ? 'long' : undefined;
  const format = formatOf({ weekday, day: 'numeric', month: 'long', year: 'numeric' });
  return format.formatRange(Date.parse(first), Date.parse(last));
}

export function clockText(minutes: number): string {
  const isTwelveHour = formatOf({ hour: 'numeric' }).resolvedOptions().hour12;
  const minute = isTwelveHour && minutes % 60 === 0 ? undefined : '2-digit';
  return formatOf({ hour: 'numeric', minute })
    .format(Date.UTC(2001, 0, 1, 0, minutes))
    .replace(' ', '\u00a0');
}

export function clocksText(from: number, to: number): string {
  return from === to ? clockText(from) : `${clockText(from)} – ${clockText(to)}`;
}

export function weekdayClockText(date: string): string {
  return `${dayText(dayIn(date), { weekday: 'short' })} ${clockText(minutesIn(date))}`;
}

export function dateText(date: string): string {
  const day = dayText(dayIn(date), { weekday: 'short', day: 'numeric', month: 'short' });
  return date.length > 10 ? `${day}, ${clockText(minutesIn(date))}` : day;
}

export function whenText({ startDate, endDate, dueDate }: AgendaEntry): string {
  if (!startDate || !endDate) return dueDate ? `Due ${dateText(dueDate)}` : '';
  if (startDate === endDate) return dateText(startDate);
  const isOneDay = dayIn(startDate) === dayIn(endDate);
  return `${dateText(startDate)} – ${isOneDay ? clockText(minutesIn(endDate)) : dateText(endDate)}`;
}
