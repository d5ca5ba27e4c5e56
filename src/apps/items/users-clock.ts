import { localZone } from '../../core/time/zone.ts';
import type { Rule } from '../../model/types.ts';

/**
 * Many programs save every time in UTC, though the user thinks of it on their own clock. So a call at 16:00 that is moved
 * or copied by a week stays at 16:00, even if the clocks change in between. A series in UTC really does follow UTC.
 */
export function onUsersClock<Item extends { timeZone?: string; rules?: Rule[] }>(item: Item): Item {
  return !item.rules && /^(Etc\/)?(UTC|GMT)$/.test(item.timeZone ?? '') ? { ...item, timeZone: localZone() } : item;
}
