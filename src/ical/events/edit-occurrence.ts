/** Changing, deleting and putting back one occurrence. */

import type { Moment } from '../../core/time/moment.ts';
import type { Patch } from '../../model/patch.ts';
import type { EventFields } from '../../model/types.ts';
import { addLine, type Component, copyOf, remove, setLine } from '../format/component.ts';
import { addComponent, removeComponents, touch } from '../items/item.ts';
import { alignTo, clockFor, type Time, timeOf } from '../time/clock.ts';
import { keepTimes, readTime, timeLine } from '../time/values.ts';
import { meaningOf } from './exceptions.ts';
import { setDetails, setTimes } from './fields.ts';
import { type Instance, instanceAt, nextSlot } from './instances.ts';
import { lengthBetween, readSeries, type Series } from './series.ts';

export function setSlot(component: Component, slot: Time, isRange: boolean): void {
  setLine(component, timeLine('RECURRENCE-ID', slot, { RANGE: isRange ? 'THISANDFUTURE' : undefined }));
}

/** Adds an override for an instance, with the fields that the instance already shows. */
export function detach({ item }: Series, { slot, part, start, end }: Instance, isRange = false): Component {
  const component = copyOf(part.component);
  remove(component, 'RRULE', 'RDATE', 'EXDATE', 'EXRULE');
  setSlot(component, slot, isRange);
  setTimes(component, start, end, item.document);
  addComponent(item, component);
  return component;
}

/** Moves RANGE=THISANDFUTURE to the next instance, so that the instance at `slot` can change alone. */
function endRange(series: Series, slot: Time, component: Component): void {
  const next = nextSlot(series, slot.wall + 1, ({ moment }) => !series.overrides.has(moment));
  const heir = next && instanceAt(series, next.moment);
  if (heir?.part.component === component) detach(series, heir, true);
  setSlot(component, slot, false);
}

/** Removes the overrides whose slot `isUnwanted`, including any with an older SEQUENCE. */
export function removeOverrides({ item, anchor }: Series, isUnwanted: (slot: Time) => boolean): void {
  const unwanted = item.components.filter((component) => {
    const written = readTime(component, 'RECURRENCE-ID', item.document);
    return written && isUnwanted(alignTo(anchor, written));
  });
  removeComponents(item, unwanted);
}

/** Applies a whole patch, rules aside, to the component that shows `instance`. */
export function patchComponent(series: Series, component: Component, shown: Instance, patch: Patch<EventFields>): void {
  const { document } = series.item;
  const { start = shown.start.moment, end = shown.end } = patch;
  if (patch.start !== undefined || patch.end !== undefined || patch.timeZone !== undefined) {
    const current = shown.start.clock.kind === 'date' ? series.anchor.clock : shown.start.clock;
    setTimes(component, timeOf(start, clockFor(start, patch.timeZone, current)), end, document);
  }
  setDetails(component, patch, lengthBetween(start, end), document);
  touch(component);
}

/** The component that holds this occurrence and no other, made if there is none. */
export function ownComponent(series: Series, instance: Instance): Component {
  const override = series.overrides.get(instance.slot.moment);
  if (override?.isRange) endRange(series, instance.slot, override.component);
  return override?.component ?? detach(series, instance);
}

export function updateOccurrence(series: Series, instance: Instance, patch: Patch<EventFields>): void {
  patchComponent(series, ownComponent(series, instance), instance, patch);
}

export function deleteOccurrence(series: Series, { slot }: Instance): void {
  const { master, overrides } = series;
  // Later instances still follow a THISANDFUTURE override, which the EXDATE hides.
  if (!master || !overrides.get(slot.moment)?.isRange) removeOverrides(series, ({ moment }) => moment === slot.moment);
  if (!master) return;
  addLine(master.component, timeLine('EXDATE', slot));
  touch(master.component);
}

/** The reverse of `endRange`: removes the override that took over the range, unless it has been edited since. */
function resumeRange(series: Series, slot: Time, earlier: Series): void {
  const next = nextSlot(series, slot.wall + 1, ({ moment }) => !earlier.overrides.has(moment));
  if (!next || !series.overrides.get(next.moment)?.isRange) return;
  const without = { ...series, overrides: new Map([...series.overrides].filter(([moment]) => moment !== next.moment)) };
  const [withHeir, withNone] = [series, without].map((each) => {
    const instance = instanceAt(each, next.moment);
    return instance && meaningOf(each, instance);
  });
  if (withHeir === withNone) removeOverrides(series, ({ moment }) => moment === next.moment);
}

/** Gives one occurrence the override that it had in `earlier`, or none, and takes back its EXDATE. */
export function restoreOccurrence(series: Series, earlier: Series, occurrence: Moment): void {
  const { item, master, anchor } = series;
  const [present, override] = [series, earlier].map(({ overrides }) => overrides.get(occurrence));
  if (present?.isRange && !override?.isRange) endRange(series, present.slot, present.component);
  removeOverrides(series, ({ moment }) => moment === occurrence);
  if (override) addComponent(item, override.component, earlier.item.document);
  if (override?.isRange) resumeRange(readSeries(item), override.slot, earlier);
  // The series is read again, because an event whose only repeat was this override had no exclusions without it.
  if (master && readSeries(item).excluded.has(occurrence)) {
    keepTimes(master.component, 'EXDATE', item.document, (time) => alignTo(anchor, time).moment !== occurrence);
    touch(master.component);
  }
}
