/** A stored series in the form that the series planner takes. */
import { canonical } from '../../core/digest.ts';
import { isDay } from '../../core/time/moment.ts';
import { HOUR } from '../../core/time/zone.ts';
import { type Edit, lengthOf, type Series as PlannerSeries, type Slot } from '../../model/series/series.ts';
import type { CalendarEvent } from '../../model/types.ts';
import { type Component, linesOf } from '../format/component.ts';
import { partsOf } from '../format/line.ts';
import type { Identity } from '../items/fields.ts';
import { unshownDigest } from '../items/unshown.ts';
import type { Time } from '../time/clock.ts';
import { expandRules, toSeriesRule } from '../time/series-rules.ts';
import { toEvent } from './fields.ts';
import { firstInstance, slotAt } from './instances.ts';
import { type EventPart, endOfLength, type Override, type Series } from './series.ts';

/** How Nextcloud and we mark the pieces of a split series, and how Apple does. */
const PIECE_RELATIONS = ['SIBLING', 'X-CALENDARSERVER-RECURRENCE-SET'];

function relatedTo(component: Component | undefined, types: string[]): string[] {
  const lines = (component ? linesOf(component, 'RELATED-TO') : []).map(partsOf);
  return lines
    .filter(({ parameters }) => types.includes(parameters.RELTYPE?.toUpperCase() ?? ''))
    .map(({ value }) => value.trim())
    .filter(Boolean);
}

export function pieceLinks({ master }: Series): string[] {
  return relatedTo(master?.component, PIECE_RELATIONS);
}

export function relationsOf(series: Series): Required<Pick<PlannerSeries, 'links' | 'mentions'>> {
  return { links: [series.item.uid, ...pieceLinks(series)], mentions: relatedTo(series.master?.component, ['']) };
}

/** A slot at 02:30 that the clocks skip begins at 03:30, and a file may name it by either time. */
export function slotOfTime(series: Series, { wall, moment, clock }: Time): Slot {
  const mayBeInGap = !isDay(moment) && clock.toMoment(wall - HOUR) === moment;
  return (mayBeInGap ? slotAt(series, moment)?.wall : undefined) ?? wall;
}

function fieldsOf(series: Series, part: EventPart, identity: Identity): CalendarEvent {
  const { start, length } = part;
  const instance = {
    slot: start,
    part,
    start,
    end: endOfLength(start, length),
    isDetached: part !== series.master || undefined,
  };
  const { rules: _rules, occurrence: _occurrence, ...fields } = toEvent(series, instance, identity);
  return fields;
}

function editOf(series: Series, override: Override, own: CalendarEvent, identity: Identity): Edit {
  const fields = fieldsOf(series, override, identity);
  const slot = slotOfTime(series, override.slot);
  const restOf = ({ attendees }: CalendarEvent, part?: EventPart): string =>
    canonical([attendees?.map(({ url }) => url).sort(), part && unshownDigest(part.component)]);
  const holdsMore = restOf(fields, override) !== restOf(own, series.master);
  return { slot, storedAt: slot, fields, isRange: override.isRange, holdsMore };
}

/** With no master, the first stored occurrence stands for the series, at the place where the series put it. */
function ownFields(series: Series, identity: Identity): { anchor: Time; fields: CalendarEvent } {
  if (series.master) return { anchor: series.anchor, fields: fieldsOf(series, series.master, identity) };
  const { part, slot } = firstInstance(series);
  return { anchor: slot, fields: { ...fieldsOf(series, { ...part, start: slot }, identity), isDetached: undefined } };
}

export function toPlannerSeries(series: Series, identity: Identity): PlannerSeries {
  const { master, rules, exclusionRules, excluded, overrides } = series;
  const { anchor, fields } = ownFields(series, identity);
  const added = series.added.map((time) => ({
    slot: slotOfTime(series, time),
    length: time.length && lengthOf({ start: time.moment, end: endOfLength(time, time.length) }),
  }));
  // A deleted occurrence's override is dead, unless later occurrences follow it.
  const live = [...overrides.values()].filter(({ slot, isRange }) => isRange || !excluded.has(slot.moment));
  return {
    fields,
    anchor: anchor.wall,
    rules: [...rules, ...exclusionRules].map(toSeriesRule),
    deleted: [...excluded.values()].map((time) => slotOfTime(series, time)),
    // A master with overrides is a series even if it has no rule.
    added: master && rules.length + added.length === 0 ? [{ slot: anchor.wall }] : added,
    edits: live.map((override) => editOf(series, override, fields, identity)),
    isPartial: !master || undefined,
    ...relationsOf(series),
    clock: isDay(anchor.moment) ? undefined : anchor.clock,
    expand: expandRules,
  };
}
