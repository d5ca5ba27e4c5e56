/** What apps and servers change in an item after a save. It is nobody's edit, so it does not stop an undo. */
import { canonical } from '../../../core/digest.ts';
import { startOf } from '../../../core/time/moment.ts';
import { DAY, offsetAt } from '../../../core/time/zone.ts';
import type { Alarm } from '../../../model/types.ts';
import type { Item } from '../../collections/scope.ts';

/** Two names are taken for one zone if their clocks agree, week by week, for a year from the item's date. */
function isZoneRespelt(saved: Item, current: Item): boolean {
  const date = ('due' in saved ? saved.due : undefined) ?? saved.start;
  if (date === undefined || !saved.timeZone || !current.timeZone || saved.timeZone === current.timeZone) return false;
  const weeks = Array.from({ length: 53 }, (_, week) => startOf(date) + week * 7 * DAY);
  return weeks.every((at) => offsetAt(at, saved.timeZone) === offsetAt(at, current.timeZone));
}

function withoutSounds(alarms: Alarm[] = []): string[] {
  return alarms.map(({ type, ...alarm }) => canonical({ ...alarm, type: type === 'audio' ? undefined : type }));
}

function keepsAlarms(saved: Item, current: Item, mayGainSome: boolean): boolean {
  const left = withoutSounds(current.alarms);
  for (const alarm of withoutSounds(saved.alarms)) {
    if (!left.includes(alarm)) return false;
    left.splice(left.indexOf(alarm), 1);
  }
  return mayGainSome || left.length === 0;
}

function hasGainedCoordinates(saved: Item, current: Item): boolean {
  return 'place' in current && !('place' in saved && saved.place) && Boolean(saved.location);
}

/** `current`, with the saved value wherever it has only drifted. A new item may also have gained a default alert. */
export function withoutDrift(saved: Item, current: Item, wasCreated: boolean): Item {
  return {
    ...current,
    ...(keepsAlarms(saved, current, wasCreated) && { alarms: saved.alarms }),
    ...(hasGainedCoordinates(saved, current) && { place: undefined }),
    ...(isZoneRespelt(saved, current) && { timeZone: saved.timeZone }),
  };
}
