/** The single occurrences that a new revision of a whole series adds, deletes or changes. */
import { canonical, differingFields } from '../../../core/digest.ts';
import type { ResultRecord } from '../../../core/results/envelope.ts';
import { formatMoment, isDay, type Moment } from '../../../core/time/moment.ts';
import { DAY } from '../../../core/time/zone.ts';
import { toEvent } from '../../../ical/events/fields.ts';
import { instanceAt } from '../../../ical/events/instances.ts';
import { readSeries, type Series } from '../../../ical/events/series.ts';
import { timeAt } from '../../../ical/time/clock.ts';
import { wallsFrom } from '../../../ical/time/expand.ts';
import { hasCancelledStatus } from '../../../ical/transfer/to-model.ts';
import type { CalendarEvent } from '../../../model/types.ts';
import { writtenRecord } from '../../calendar/index.ts';
import type { EventScope } from '../../collections/scope.ts';
import { type Difference, joined, pick } from './differences.ts';
import type { EarlierImport } from './earlier.ts';
import type { IncomingItem } from './incoming.ts';
import { hashOf } from './revision.ts';

const COMPARED = ['title', 'startDate', 'endDate', 'location', 'url', 'joinUrl', 'notes'];
/** A store does not list its exceptions, so those that the file drops are looked for among this many occurrences. */
const UPCOMING = 60;

function slotsToCompare(series: Series, keepsPattern: boolean, now: number): Moment[] {
  const { overrides, excluded, added, rules, anchor } = series;
  const slots = new Set([...overrides.keys(), ...excluded.keys(), ...added.map(({ moment }) => moment)]);
  let count = 0;
  for (const wall of keepsPattern ? wallsFrom(rules, Math.max(anchor.wall, now - DAY)) : []) {
    slots.add(timeAt(wall, anchor.clock).moment);
    if (++count === UPCOMING) break;
  }
  return [...slots].sort((a, b) => (a < b ? -1 : 1));
}

/** By slot, the stored occurrences, and the events of their own that stand for some. */
async function heldAt(
  scope: EventScope,
  { members }: EarlierImport<CalendarEvent>,
  uid: string,
  slots: Moment[],
): Promise<(slot: Moment) => CalendarEvent | undefined> {
  const refs = members.flatMap(({ item: { id, occurrence: first } }) =>
    slots.flatMap((occurrence) =>
      first !== undefined && isDay(first) === isDay(occurrence) ? { id, occurrence } : [],
    ),
  );
  const inSeries = new Map((await scope.store.get(refs)).map((event) => [event.occurrence, event]));
  const singles = members.filter(({ item }) => item.occurrence === undefined);
  const apart = new Map(singles.map(({ item, mark }) => [mark.slot ?? hashOf(uid, item.start), item]));
  return (slot) => inSeries.get(slot) ?? apart.get(hashOf(uid, slot));
}

/** `wanted` is the series as it will be, and `whole` its own difference, which is not told again for each occurrence. */
export async function occurrenceDifference(
  scope: EventScope,
  earlier: EarlierImport<CalendarEvent>,
  { item, uid }: IncomingItem,
  wanted: CalendarEvent,
  whole: Difference,
): Promise<Difference> {
  const series = readSeries(item);
  const keepsPattern = !differingFields(whole.before, whole.after).some((name) => /Date$|^recurrenceRules$/.test(name));
  const slots = slotsToCompare(series, keepsPattern, scope.context.now);
  const held = await heldAt(scope, earlier, uid, slots);
  const given = (slot: Moment): CalendarEvent | undefined => {
    const instance = instanceAt(series, slot);
    if (!instance || hasCancelledStatus(instance)) return undefined;
    const event = toEvent(series, instance, wanted);
    if (instance.part === series.master) return { ...wanted, start: event.start, end: event.end };
    return scope.store.verbatim ? event : { ...event, conferenceUrls: undefined };
  };
  const recordOf = (event: CalendarEvent | undefined): ResultRecord =>
    event ? { exists: true, ...pick(writtenRecord(scope, event), COMPARED) } : { exists: false };
  const [before, after]: [ResultRecord[], ResultRecord[]] = [[], []];
  for (const slot of slots) {
    const [old, next] = [recordOf(held(slot)), recordOf(given(slot))];
    const isOwn = (name: string): boolean =>
      canonical([old[name], next[name]]) !== canonical([whole.before[name], whole.after[name]]);
    const names = next.exists ? differingFields(old, next).filter(isOwn) : old.exists ? ['exists'] : [];
    if (names.length === 0) continue;
    before.push({ date: formatMoment(slot), ...pick(old, names) });
    after.push({ date: formatMoment(slot), ...pick(next, names) });
  }
  return before.length > 0 ? { before: { occurrences: before }, after: { occurrences: after } } : joined();
}
