/** Where a week starts: one rule, the locale's, for agendas, filters and date phrases. */
import { addDays, type Day, dayOf, type Instant, startOf, type TimeRange, weekdayOf } from './moment.ts';

/** The locale's first weekday, with Sunday as 1. Node 20 has a property for it where later releases have a method. */
export function firstWeekday(): number {
  type WeekInfo = { firstDay: number };
  const locale: Intl.Locale & { weekInfo?: WeekInfo; getWeekInfo?(): WeekInfo } = new Intl.Locale(
    Intl.DateTimeFormat().resolvedOptions().locale,
  );
  return (((locale.getWeekInfo?.() ?? locale.weekInfo)?.firstDay ?? 7) % 7) + 1;
}

export function weekStartOf(day: Day, weekday = firstWeekday()): Day {
  return addDays(day, -((weekdayOf(day) - weekday + 7) % 7));
}

export function weekOf(at: Instant): TimeRange {
  const first = weekStartOf(dayOf(at));
  return { from: startOf(first), to: startOf(addDays(first, 7)) };
}
