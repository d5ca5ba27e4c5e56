/** What SOGo needs. Of each save it passes on one part alone: the last override that changed, or else the master. */
import type { Moment } from '../../../core/time/moment.ts';
import { ownComponent } from '../../../ical/events/edit-occurrence.ts';
import { instanceAt } from '../../../ical/events/instances.ts';
import { answerIn, isOwner, setAnswers } from '../../../ical/events/people.ts';
import { readSeries, type Series } from '../../../ical/events/series.ts';
import { type Component, copyOf } from '../../../ical/format/component.ts';
import { addComponent } from '../../../ical/items/item.ts';
import {
  changedSlots,
  copyOfSeries,
  deletedOnlyIn,
  droppedSlots,
  type MeetingWrite,
  partsBySlot,
} from './meeting-write.ts';
import type { ServerRules } from './rules.ts';

function withAnswer(series: Series, slot: Moment | undefined, answer: string, addresses: string[]): Series {
  const copy = copyOfSeries(series);
  const instance = slot === undefined ? undefined : instanceAt(copy, slot);
  const component = instance ? ownComponent(copy, instance) : copy.master?.component;
  if (component) setAnswers(component, answer, (line) => isOwner(line, addresses));
  return readSeries(copy.item);
}

/** `wanted`, but with these parts still as `stored` has them. */
function withOldParts(stored: Series, wanted: Series, slots: (Moment | undefined)[]): Series {
  const copy = copyOfSeries(wanted);
  const [before, now] = [partsBySlot(stored), partsBySlot(copy)];
  for (const slot of slots) {
    const [old, part] = [before.get(slot), now.get(slot)];
    if (old && part) part.component.children = copyOf(old.component).children;
  }
  return readSeries(copy.item);
}

/** One save for each part that changes. */
function partByPart(write: MeetingWrite, stored: Series, wanted: Series): Series[] {
  const slots = changedSlots(write);
  return [...slots.slice(1).map((_, index) => withOldParts(stored, wanted, slots.slice(index + 1))), wanted];
}

function guestStages(write: MeetingWrite, wanted: Series): Series[] {
  const { stored, addresses } = write;
  const answerOf = (component: Component | undefined): string | undefined =>
    component && answerIn(component, addresses);
  // Only a change of answer reaches the organiser's calendar, and the delete had declined.
  if (!stored) return [withAnswer(wanted, undefined, 'DECLINED', addresses), wanted];

  // It refuses a guest's save that lacks an override, so one that was deleted stays, hidden by its EXDATE.
  for (const [slot, { component }] of stored.overrides) {
    if (!wanted.excluded.has(slot) || wanted.overrides.has(slot)) continue;
    const kept = copyOf(component);
    setAnswers(kept, 'DECLINED', (line) => isOwner(line, addresses));
    addComponent(wanted.item, kept, stored.item.document);
  }
  // It reads a removed EXDATE as declining the whole series, unless the same save changes an occurrence's answer.
  const [revived] = deletedOnlyIn(stored, wanted);
  if (revived === undefined) return partByPart(write, stored, wanted);
  const known = answerOf((stored.overrides.get(revived) ?? stored.master)?.component);
  if (known !== answerOf(wanted.overrides.get(revived)?.component) && stored.overrides.has(revived)) return [wanted];
  return [withAnswer(wanted, revived, known === 'DECLINED' ? 'NEEDS-ACTION' : 'DECLINED', addresses), wanted];
}

export const sogo: ServerRules = {
  stages(write, wanted) {
    const { stored, role } = write;
    if (role === 'guest') return guestStages(write, wanted);
    return stored && droppedSlots(write).length === 0 ? partByPart(write, stored, wanted) : [wanted];
  },

  shortfall(write) {
    if (write.role === 'guest' || droppedSlots(write).length === 0) return undefined;
    return 'Perhaps only this copy has the whole change: this server passes on just one part of it when a series has edited occurrences. Tell the guests yourself.';
  },
};
