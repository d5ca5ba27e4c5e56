/** Making an event, and changing a one-off event. A series is changed through the planner: see write-series.ts. */
import type { Patch } from '../../model/patch.ts';
import type { EventFields } from '../../model/types.ts';
import { remove } from '../format/component.ts';
import { type IcalItem, newItem } from '../items/item.ts';
import { clockFor, timeOf } from '../time/clock.ts';
import { setRules } from '../time/rule.ts';
import { patchComponent } from './edit-occurrence.ts';
import { setDetails, setTimes } from './fields.ts';
import { firstInstance } from './instances.ts';
import { lengthBetween, readSeries, type Series } from './series.ts';

export function newEvent(fields: EventFields): IcalItem {
  const { item, component } = newItem('VEVENT');
  const start = timeOf(fields.start, clockFor(fields.start, fields.timeZone));
  setTimes(component, start, fields.end, item.document);
  setRules(component, fields.rules ?? [], start, []);
  setDetails(component, fields, lengthBetween(fields.start, fields.end), item.document);
  return item;
}

/** The patch may give the event rules, and so make it a series. */
export function updateOneOff(event: Series, patch: Patch<EventFields>): void {
  const shown = firstInstance(event);
  const { component } = shown.part;
  patchComponent(event, component, shown, patch);
  if (!patch.rules?.length) return;
  remove(component, 'EXDATE');
  setRules(component, patch.rules, readSeries(event.item).anchor, []);
}
