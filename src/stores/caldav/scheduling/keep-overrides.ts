/**
 * Servers do not read a removed override as a return to the series. Cyrus and DAViCal leave the guests at the moved
 * time, SOGo cancels the occurrence for them, and a guest's removal counts as declining. So the override stays, with
 * the series' own values.
 */
import { detach } from '../../../ical/events/edit-occurrence.ts';
import { meaningOf } from '../../../ical/events/exceptions.ts';
import { instanceAt } from '../../../ical/events/instances.ts';
import { keepAnswers, keepSequence, setSequence } from '../../../ical/events/scheduling.ts';
import { readSeries, type Series } from '../../../ical/events/series.ts';
import { copyOf } from '../../../ical/format/component.ts';
import { addComponent, sequenceOf } from '../../../ical/items/item.ts';
import { deletedOnlyIn, droppedSlots, type MeetingWrite } from './meeting-write.ts';

/** Changes `wanted` in place, and returns it read anew. */
export function keepOverrides(write: MeetingWrite, stored: Series, wanted: Series): Series {
  const { role, addresses } = write;
  // A guest who deleted an occurrence declined it, and only an override can take that answer back.
  const revived = role === 'guest' ? deletedOnlyIn(stored, wanted).filter((slot) => !wanted.overrides.has(slot)) : [];
  const slots = new Set([...droppedSlots(write), ...revived]);
  for (const slot of slots) {
    const [old, plain] = [instanceAt(stored, slot), instanceAt(wanted, slot)];
    if (!plain || stored.overrides.get(slot)?.isRange) continue;
    if (old && meaningOf(stored, old) === meaningOf(wanted, plain)) {
      addComponent(wanted.item, copyOf(old.part.component), stored.item.document);
      continue;
    }
    const component = detach(wanted, plain);
    if (!old) continue;
    keepAnswers(component, old.part.component);
    setSequence(component, Math.max(sequenceOf(component), sequenceOf(old.part.component) + 1));
  }
  if (slots.size > 0) keepSequence(wanted.item, stored.item, addresses);
  return readSeries(wanted.item);
}
