/** What SOGo needs. Of each save it passes on one part alone: the last override that changed, or else the master. */
import type { Moment } from '../../../core/time/moment.ts';
import { ownComponent } from '../../../ical/events/edit-occurrence.ts';
import { instanceAt } from '../../../ical/events/instances.ts';
import { answerIn, isOwner, setAnswers } from '../../../ical/events/people.ts';
import { readSeries, type Series } from '../../../ical/events/series.ts';
import { type Component, copyOf } from '../../../ical/format/component.ts';
import { addComponent } from '../../../ical/items/item.ts';
import {
  addedRestatements,
  changedSlots,
  copyOfSeries,
  deletedOnlyIn,
  droppedSlots,
  type MeetingWrite,
} from './meeting-write.ts';
import type { ServerRules } from './rules.ts';

function withAnswer(series: Series, slot: Moment | undefined, answer: string, addresses: string[]): Series {
  const copy = copyOfSeries(series);
  const instance = slot === undefined ? undefined : instanceAt(copy, slot);
  const component = instance ? ownComponent(copy, instance) : copy.master?.component;
  if (component) setAnswers(component, answer, (line) => isOwner(line, addresses));
  return readSeries(copy.item);
}

function guestStages(write: MeetingWrite, wanted: Series): Series[] {
  const { stored, addresses } = write;
  const answerOf = (component: Component | undefined): string | undefined =>
    component && answerIn(component, addresses);
  // Only a change of answer reaches the organiser's calendar, and the delete had declined.
  if (!stored) return [withAnswer(wanted, undefined, 'DECLINED', addresses), wanted];

  // A deletion can be undone only by changing an override's answer, so the occurrence is declined before it goes.
  const plain = deletedOnlyIn(wanted, stored).filter((slot) => !stored.overrides.has(slot));
  const declined = plain.reduce((series, slot) => withAnswer(series, slot, 'DECLINED', addresses), stored);
  // It refuses a guest's save that lacks an override, so one that was deleted stays, hidden by its EXDATE.
  for (const [slot, { component }] of declined.overrides) {
    if (!wanted.excluded.has(slot) || wanted.overrides.has(slot)) continue;
    const kept = copyOf(component);
    setAnswers(kept, 'DECLINED', (line) => isOwner(line, addresses));
    addComponent(wanted.item, kept, stored.item.document);
  }
  if (plain.length > 0) return [declined, wanted];

  // It reads a removed EXDATE as declining the whole series, unless the same save changes an override's answer.
  const [revived] = deletedOnlyIn(stored, wanted);
  if (revived === undefined) return [wanted];
  const [known, answer] = [stored, wanted].map(({ overrides }) => answerOf(overrides.get(revived)?.component));
  if (known && known !== answer) return [wanted];
  return [withAnswer(wanted, revived, answer === 'DECLINED' ? 'NEEDS-ACTION' : 'DECLINED', addresses), wanted];
}

export const sogo: ServerRules = {
  stages: (write, wanted) => (write.role === 'guest' ? guestStages(write, wanted) : [wanted]),

  shortfall(write) {
    const { stored, wanted, role } = write;
    if (role === 'organizer' && (!stored || !wanted)) return undefined;
    if (role === 'organizer' && addedRestatements(write).length > 0)
      return "Only this copy has this occurrence apart from its series, so the guests' later answers to the series will not show on it.";
    if (role === 'guest' && deletedOnlyIn(stored, wanted).some((slot) => !stored?.overrides.has(slot)))
      return 'Only this copy has the right answer: this server told the organiser that the whole series is declined. Tell them that it is not.';
    const deletions = [...deletedOnlyIn(stored, wanted), ...deletedOnlyIn(wanted, stored)];
    const changed = changedSlots(write);
    const others = [...((stored ?? wanted)?.overrides.keys() ?? [])].filter((slot) => !deletions.includes(slot));
    const touchesMaster = !wanted || changed.includes(undefined) || deletions.length > 0;
    const isLost = role === 'organizer' && droppedSlots(write).length > 0;
    const last = [...(wanted?.overrides.keys() ?? [])].at(-1);
    const passesAll = others.length === 0 || (!touchesMaster && changed.every((slot) => slot === last));
    if (passesAll && !isLost) return undefined;
    return 'Perhaps only this copy has the whole change: once a series has edited occurrences, this server passes on only part of a change, or the wrong part. Check with the others.';
  },
};
