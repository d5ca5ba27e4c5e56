/** Small conversions between the helper's items and the model, and the patch that turns one item into another. */

import { canonical } from '../../core/digest.ts';
import type { Patch } from '../../model/patch.ts';
import type { FullAlarm } from './helper/protocol.ts';

function isSameJson(a: unknown, b: unknown): boolean {
  return canonical(a) === canonical(b);
}

/** An alarm's sound or address is no part of the model, so a snapshot keeps it aside. */
export function setAlarmsAside<Item extends { alarms?: FullAlarm[] }>(
  item: Item,
): { item: Item; alarms?: FullAlarm[] } {
  const { alarms } = item;
  if (!alarms?.some(({ action }) => action)) return { item };
  return { item: { ...item, alarms: alarms.map(({ action: _, ...alarm }) => alarm) }, alarms };
}

/** The patch from `have` to `want`, in which a whole group of fields is written if any of them differs. */
export function groupedPatch<Fields extends object>(
  have: Fields,
  want: Fields,
  groups: (keyof Fields)[][],
): Patch<Fields> {
  const names = groups.filter((group) => group.some((name) => !isSameJson(have[name], want[name]))).flat();
  return Object.fromEntries(names.map((name) => [name, want[name] ?? null])) as Patch<Fields>;
}

export function isEmpty(patch: object): boolean {
  return Object.keys(patch).length === 0;
}
