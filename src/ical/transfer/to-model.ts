/** An iCalendar event as writes to a store that knows only the model: a series, and what differs from its rule. */
import { canonical } from '../../core/digest.ts';
import { type Moment, startOf, type TimeRange } from '../../core/time/moment.ts';
import { DAY } from '../../core/time/zone.ts';
import type { EventFields, Rule } from '../../model/types.ts';
import { newEvent } from '../events/edit-series.ts';
import { readDetails } from '../events/fields.ts';
import { firstInstance, type Instance, instancesIn } from '../events/instances.ts';
import { readSeries, type Series } from '../events/series.ts';
import { wordOf } from '../format/component.ts';
import { Unreadable } from '../format/unreadable.ts';
import { compact } from '../items/fields.ts';
import { isWithinDay, toModel } from '../time/rule.ts';
import { zoneNameOf } from './zone-name.ts';

export type ImportedFields = Omit<EventFields, 'collectionId'>;

export interface EventWrites {
  /** The event, or the series. */
  main?: ImportedFields;
  /** Its first occurrence. Absent if it has none. */
  first?: ImportedFields;
  edited: [occurrence: Moment, ImportedFields][];
  deleted: Moment[];
  /** Occurrences that the rule does not give, as events of their own. */
  extra: ImportedFields[];
  hasCancelled: boolean;
  /** Set if occurrences after this instant were not looked at, though they may differ from the rule. */
  differsAfter?: number;
}

const YEAR = 366 * DAY;
const YEARS_AHEAD = 4;
/** More than this many single writes for one series means that the rule does not describe it. */
const MOST_EXCEPTIONS = 1_000;

export function fieldsOf(series: Series, { part, start, end }: Instance): ImportedFields {
  const isFixed = start.clock.kind === 'zoned' && !start.clock.isUnknown;
  const timeZone = zoneNameOf(start.clock) ?? (isFixed ? 'UTC' : undefined);
  return compact({ ...readDetails(part, series.item.document), start: start.moment, end, timeZone });
}

/** The same dates, as Calendar writes them: Outlook's "daily on weekdays" is its "weekly on weekdays". */
function usualForm(rule: Rule): Rule {
  const { frequency, interval, weekdays, monthDays, months, positions } = rule;
  if (interval > 1 || positions) return rule;
  if (frequency === 'daily' && weekdays) return { ...rule, frequency: 'weekly' };
  return frequency === 'monthly' && months && (weekdays || !monthDays) ? { ...rule, frequency: 'yearly' } : rule;
}

function isCancelled({ part }: Instance): boolean {
  return wordOf(part.component, 'STATUS') === 'CANCELLED';
}

/** From the start of a series until some years after today and after its last exception. */
function horizonOf({ anchor, overrides, excluded, added }: Series): TimeRange {
  const moved = [...overrides.values()].flatMap(({ slot, start }) => [slot, start]);
  const times = [anchor, ...moved, ...excluded.values(), ...added]
    .map(({ moment }) => startOf(moment))
    .sort((a, b) => a - b);
  return { from: (times[0] ?? 0) - DAY, to: Math.max(Date.now() + YEARS_AHEAD * YEAR, (times.at(-1) ?? 0) + DAY) };
}

/** By slot. It goes a decade at a time, as one expansion is limited. */
export function instancesBySlot(series: Series, { from, to }: TimeRange): Map<Moment, Instance> {
  const instances = new Map<Moment, Instance>();
  for (let start = from; start < to; start += 10 * YEAR) {
    const decade = { from: start, to: Math.min(start + 10 * YEAR, to) };
    for (const instance of instancesIn(series, decade)) instances.set(instance.slot.moment, instance);
  }
  return instances;
}

/** Without `keepsSeries`, every occurrence is written as an event of its own. */
export function writesFor(series: Series, keepsSeries: boolean): EventWrites {
  const { master, rules } = series;
  const writes: EventWrites = { edited: [], deleted: [], extra: [], hasCancelled: false };
  const first = firstInstance(series);
  if (!series.repeats)
    return isCancelled(first)
      ? { ...writes, hasCancelled: true }
      : { ...writes, main: fieldsOf(series, first), first: fieldsOf(series, first) };

  const horizon = horizonOf(series);
  const wanted = instancesBySlot(series, horizon);
  for (const [slot, instance] of wanted) if (isCancelled(instance) && wanted.delete(slot)) writes.hasCancelled = true;
  const [earliest] = [...wanted.values()].sort((a, b) => a.start.wall - b.start.wall);
  writes.first = earliest && fieldsOf(series, earliest);
  const [rule] = rules;
  const continues = [...wanted.keys()].some((slot) => startOf(slot) > horizon.to - YEAR) && rules.length > 0;
  if (continues && !keepsSeries) throw new Unreadable('it repeats without end, which this store cannot import');
  if (keepsSeries && master && rule && !isWithinDay(rule) && wanted.size > 0) {
    const own = { ...series, excluded: new Map() };
    const main = { ...fieldsOf(series, firstInstance({ ...own, added: [] })), rules: [usualForm(toModel(rule))] };
    const plain = readSeries(newEvent({ ...main, collectionId: '' }));
    const ruled = instancesBySlot(plain, horizon);
    for (const [slot, usual] of ruled) {
      const instance = wanted.get(slot);
      if (!instance) writes.deleted.push(slot);
      else if (instance.part !== master || instance.end !== usual.end) {
        const fields = fieldsOf(series, instance);
        if (canonical(fields) !== canonical(fieldsOf(plain, usual))) writes.edited.push([slot, fields]);
      }
    }
    if (writes.deleted.length < ruled.size) writes.main = main;
    else Object.assign(writes, { edited: [], deleted: [] });
    if (writes.main) for (const slot of ruled.keys()) wanted.delete(slot);
  }
  writes.extra = [...wanted.values()].map((instance) => fieldsOf(series, instance));
  const strays = [...writes.deleted, ...writes.edited.map(([slot]) => slot), ...wanted.keys()];
  if (strays.length > MOST_EXCEPTIONS) throw new Unreadable('this store cannot follow its repeat rule');
  if (continues && strays.some((slot) => startOf(slot) > horizon.to - YEAR)) writes.differsAfter = horizon.to;
  return writes;
}
