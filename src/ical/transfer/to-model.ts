/** An iCalendar event as writes to a store that knows only the model: a series, and what differs from its rule. */
import { canonical } from '../../core/digest.ts';
import { quote } from '../../core/errors.ts';
import { type Moment, startOf, type TimeRange, wallDay } from '../../core/time/moment.ts';
import { DAY } from '../../core/time/zone.ts';
import type { EventFields, Rule } from '../../model/types.ts';
import { readDetails } from '../events/fields.ts';
import { firstInstance, type Instance, instancesIn } from '../events/instances.ts';
import { newEvent } from '../events/one-off.ts';
import { readSeries, type Series } from '../events/series.ts';
import { keywordOf } from '../format/component.ts';
import { Unreadable } from '../format/unreadable.ts';
import { withoutUndefined } from '../items/fields.ts';
import { wallsFrom } from '../time/expand.ts';
import { ruleText, toModel } from '../time/rule.ts';
import { timesPerDay } from '../time/rule-size.ts';
import { equivalentRule } from './equivalent-rule.ts';
import { inNamedZone, zoneNameOf } from './zone-name.ts';

export type ImportedFields = Omit<EventFields, 'collectionId'>;

export interface EventWrites {
  /** The event, or the series. */
  main?: ImportedFields;
  /** The first occurrence. Absent if the event has none. */
  first?: ImportedFields;
  edited: [occurrence: Moment, ImportedFields][];
  deleted: Moment[];
  /** Occurrences that the rule does not give, as events of their own. */
  extra: [occurrence: Moment, ImportedFields][];
  hasCancelled: boolean;
  /** Set if occurrences after this instant were not looked at, though they may differ from the rule. */
  differsAfter?: number;
  /** Set if the series took this zone, whose clocks differ from the file's at some occurrence. */
  nearestZone?: string;
}

const YEAR = 366 * DAY;
const YEARS_AHEAD = 4;
/** More than this many single writes for one series means that the rule does not describe it. */
const MAX_EXCEPTIONS = 1_000;

export function importedFields(series: Series, { part, start, end }: Instance): ImportedFields {
  const isFixed = start.clock.kind === 'zoned' && !start.clock.isUnknown;
  const timeZone = zoneNameOf(start.clock) ?? (isFixed ? 'UTC' : undefined);
  return withoutUndefined({ ...readDetails(part, series.item.document), start: start.moment, end, timeZone });
}

export function hasCancelledStatus({ part }: Pick<Instance, 'part'>): boolean {
  return keywordOf(part.component, 'STATUS') === 'CANCELLED';
}

/** From the start of a series until some years after today and after its last exception. */
function horizonOf({ anchor, overrides, excluded, added }: Series): TimeRange {
  const moved = [...overrides.values()].flatMap(({ slot, start }) => [slot, start]);
  const times = [anchor, ...moved, ...excluded.values(), ...added]
    .map(({ moment }) => startOf(moment))
    .sort((a, b) => a - b);
  return { from: (times[0] ?? 0) - DAY, to: Math.max(Date.now() + YEARS_AHEAD * YEAR, (times.at(-1) ?? 0) + DAY) };
}

/** A series' instances by slot, expanded a decade at a time because the size of one expansion is limited. */
export function instancesBySlot(series: Series, { from, to }: TimeRange): Map<Moment, Instance> {
  const instances = new Map<Moment, Instance>();
  for (let start = from; start < to; start += 10 * YEAR) {
    const decade = { from: start, to: Math.min(start + 10 * YEAR, to) };
    for (const instance of instancesIn(series, decade)) instances.set(instance.slot.moment, instance);
  }
  return instances;
}

/** The instances that are not cancelled. Sets `hasCancelled` and `first` in `writes`. */
function wantedIn(series: Series, horizon: TimeRange, writes: EventWrites): Map<Moment, Instance> {
  const wanted = instancesBySlot(series, horizon);
  for (const [slot, instance] of wanted)
    if (hasCancelledStatus(instance) && wanted.delete(slot)) writes.hasCancelled = true;
  const [earliest] = [...wanted.values()].sort((a, b) => a.start.wall - b.start.wall);
  writes.first = earliest && importedFields(series, earliest);
  return wanted;
}

function singlesOf(series: Series, instances: Map<Moment, Instance>): EventWrites['extra'] {
  return [...instances].map(([slot, instance]) => [slot, importedFields(series, instance)]);
}

/** Writes every occurrence as an event of its own. `why` is the reason, worded to follow "because". */
function asSingleEvents(series: Series, why: string, writes: EventWrites): EventWrites {
  const { rules, anchor, exclusionRules } = series;
  if (rules.some(({ count, until }) => !count && until === undefined))
    throw new Unreadable(`${why}, and it has no end`);
  const tooMany = `${why}, and it has more than ${MAX_EXCEPTIONS.toLocaleString('en-US')} occurrences`;
  let [last, count] = [anchor.wall, 0];
  for (last of wallsFrom(rules, anchor.wall, exclusionRules))
    if (++count > MAX_EXCEPTIONS) throw new Unreadable(tooMany);
  const { from, to } = horizonOf(series);
  const wanted = wantedIn(series, { from, to: Math.max(to, last + 2 * DAY) }, writes);
  if (wanted.size > MAX_EXCEPTIONS) throw new Unreadable(tooMany);
  return { ...writes, extra: singlesOf(series, wanted) };
}

function asSeries(given: Series, rule: Rule, writes: EventWrites): EventWrites {
  const series = inNamedZone(given);
  const horizon = horizonOf(series);
  const wanted = wantedIn(series, horizon, writes);
  if (
    series !== given &&
    [...wanted.values()].some(({ slot }) => given.anchor.clock.toMoment(slot.wall) !== slot.moment)
  )
    writes.nearestZone = series.anchor.clock.name;
  const isLate = (slot: Moment): boolean => startOf(slot) > horizon.to - YEAR;
  const continues = [...wanted.keys()].some(isLate);
  const first = firstInstance({ ...series, excluded: new Map(), exclusionRules: [], added: [] });
  const main = { ...importedFields(series, first), rules: [rule] };
  const plain = readSeries(newEvent({ ...main, collectionId: '' }));
  const ruled = instancesBySlot(plain, horizon);
  for (const [slot, usual] of ruled) {
    const instance = wanted.get(slot);
    if (!instance) writes.deleted.push(slot);
    else if (instance.part !== series.master || instance.end !== usual.end) {
      const fields = importedFields(series, instance);
      if (canonical(fields) !== canonical(importedFields(plain, usual))) writes.edited.push([slot, fields]);
    }
  }
  if (writes.deleted.length < ruled.size) writes.main = main;
  else Object.assign(writes, { edited: [], deleted: [] });
  if (writes.main) for (const slot of ruled.keys()) wanted.delete(slot);
  writes.extra = singlesOf(series, wanted);
  const strays = [...writes.deleted, ...writes.edited.map(([slot]) => slot), ...wanted.keys()];
  if (strays.length > MAX_EXCEPTIONS) throw new Unreadable('too many of its occurrences differ from its repeat rule');
  if (continues && strays.some(isLate)) writes.differsAfter = horizon.to;
  return writes;
}

/** "Daily, but not at weekends" is a weekly rule. Any other EXRULE is followed by deleting what it excludes. */
function withoutExcludedWeekdays(rule: Rule, { exclusionRules }: Series): Rule {
  const weekdaysOf = ({ frequency, interval, weekdays, ...rest }: Rule): number[] | undefined => {
    if (interval > 1 || Object.keys(rest).length > 0) return undefined;
    if (frequency === 'daily' && !weekdays) return [1, 2, 3, 4, 5, 6, 7];
    return frequency === 'daily' || frequency === 'weekly' ? weekdays?.map(({ day }) => day) : undefined;
  };
  const { until, ...endless } = rule;
  const excluded = exclusionRules.flatMap((each) => weekdaysOf(toModel(each)) ?? []);
  const kept = excluded.length > 0 ? weekdaysOf(endless)?.filter((day) => !excluded.includes(day)) : undefined;
  return kept?.length ? { ...rule, frequency: 'weekly', weekdays: kept.map((day) => ({ day })) } : rule;
}

/** Without `keepsSeries`, every occurrence is written as an event of its own. */
export function writesFor(series: Series, keepsSeries: boolean): EventWrites {
  const writes: EventWrites = { edited: [], deleted: [], extra: [], hasCancelled: false };
  if (!series.repeats) {
    const only = firstInstance(series);
    const main = importedFields(series, only);
    return hasCancelledStatus(only) ? { ...writes, hasCancelled: true } : { ...writes, main, first: main };
  }
  const [written] = series.rules;
  if (!written || !keepsSeries) return asSingleEvents(series, 'this store takes it only as single events', writes);
  const rule = timesPerDay(written) <= 1 && equivalentRule(toModel(written), wallDay(series.anchor.wall));
  if (rule) return asSeries(series, withoutExcludedWeekdays(rule, series), writes);
  return asSingleEvents(series, `this store cannot hold its repeat rule ${quote(ruleText(written.parts))}`, writes);
}
