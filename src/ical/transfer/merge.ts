/** Merges a newer revision from a file into a stored event. */

import { patchBetween } from '../../model/patch.ts';
import { removeOverrides, setSlot } from '../events/edit-occurrence.ts';
import { type Details, readDetails, setDetails } from '../events/fields.ts';
import { firstInstance } from '../events/instances.ts';
import { type EventPart, type Override, readSeries, type Series } from '../events/series.ts';
import { addLine, copyOf, isComponent, linesOf, setLines, setText } from '../format/component.ts';
import type { Document } from '../format/document.ts';
import { addComponent, type IcalItem } from '../items/item.ts';
import { unshownIn } from '../items/unshown.ts';
import { alignTo } from '../time/clock.ts';
import { keepTimes } from '../time/values.ts';
import { standalone } from './standalone.ts';

const SCHEDULE = ['DTSTART', 'DTEND', 'DURATION', 'RRULE', 'EXRULE', 'RDATE', 'EXDATE', 'RECURRENCE-ID'];

interface MergeOptions {
  /** The file's times are as they were, so the stored times and occurrences stay. */
  keepsSchedule: boolean;
  /** The names of the properties beyond the model that the earlier file had. Any others are the user's. */
  fileProperties: string[];
  details(held: Details, given: Details): Details;
}

function changeDetails(part: EventPart, document: Document, change: (given: Details) => Details): void {
  const given = readDetails(part, document);
  setDetails(part.component, patchBetween(given, change(given)), part.length, document);
}

export function mergeRevision(original: IcalItem, incoming: IcalItem, options: MergeOptions): IcalItem {
  const stored = standalone(original);
  const old = firstInstance(readSeries(stored)).part;
  const held = readDetails(old, stored.document);
  const item = standalone(incoming, stored.uid);
  const series = readSeries(item);
  const { part } = firstInstance(series);
  const { component } = part;
  changeDetails(part, item.document, (given) => options.details(held, given));
  const fromFiles = [...options.fileProperties, ...component.children.map(({ name }) => name)];
  const own = unshownIn(old.component).flatMap(({ name }) => (fromFiles.includes(name) ? [] : name));
  for (const node of old.component.children)
    if (own.includes(node.name) && !isComponent(node)) addLine(component, node);
  if (options.keepsSchedule) {
    for (const name of SCHEDULE) setLines(component, name, linesOf(old.component, name));
    old.component.children = component.children;
    return stored;
  }
  for (const override of series.overrides.values())
    changeDetails(override, item.document, (given) => ({ ...given, alarms: options.details(held, given).alarms }));
  return item;
}

/** Puts one occurrence of `incoming` in place of what the stored series has for its date. */
export function mergeOccurrence(
  stored: IcalItem,
  incoming: Series,
  override: Override,
  details: (given: Details) => Details,
): IcalItem {
  const series = readSeries(stored);
  const { master, anchor } = series;
  const slot = alignTo(anchor, override.slot);
  const component = copyOf(override.component);
  changeDetails({ ...override, component }, incoming.item.document, details);
  setText(component, 'UID', stored.uid);
  setSlot(component, slot, override.isRange);
  removeOverrides(series, ({ moment }) => moment === slot.moment);
  if (master)
    keepTimes(master.component, 'EXDATE', stored.document, (time) => alignTo(anchor, time).moment !== slot.moment);
  addComponent(stored, component, incoming.item.document);
  return stored;
}
