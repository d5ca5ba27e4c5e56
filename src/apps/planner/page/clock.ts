import type { Day } from '../../../core/time/moment.ts';
import { type Agenda, dayIn, minutesIn } from '../day-layout.ts';

/** After this long, a saved file or an old chat no longer claims to know what is next. */
const FRESH_MS = 30 * 60_000;

/** The present on the agenda's own clock, whatever the viewer's zone is. */
export function presentOn({ now }: Agenda): { today: Day; now?: number } {
  const age = Date.now() - Date.parse(now);
  const present = new Date(Date.parse(`${now.slice(0, 19)}Z`) + Math.max(0, age)).toISOString();
  return { today: dayIn(present), now: age < FRESH_MS ? minutesIn(present) : undefined };
}
