import { fieldsWhere } from '../../model/fields.ts';
import { lineOf } from '../format/component.ts';
import { unshownDigest } from '../items/unshown.ts';
import { totalMs } from '../time/syntax.ts';
import { toEvent } from './fields.ts';
import { type Instance, instanceAt } from './instances.ts';
import type { Series } from './series.ts';

/** Undo does not compare these fields otherwise. They stay in `meaningOf`, because stored journals hold text that has them. */
const KEPT = ['occurrence', 'status', 'organizer'];
const UNCOMPARED = [
  ...fieldsWhere(({ undoCompares }) => !undoCompares).filter((name) => !KEPT.includes(name)),
  'collectionId',
  'rules',
  'isCurrentUser',
];

/** An occurrence as text that depends only on its meaning. Replies to an invitation do not change the text. */
export function meaningOf(series: Series, instance: Instance): string {
  const event = toEvent(series, instance, { id: '', collectionId: '' });
  const attendees = event.attendees?.map(({ url }) => url).sort();
  const whole = { ...event, attendees, unshown: unshownDigest(instance.part.component) };
  return JSON.stringify(whole, (name, value) => (UNCOMPARED.includes(name) ? undefined : value));
}

/** Whether an override of a meeting says no more than its series does. One that held an answer or was undone may. */
function onlyRestates(series: Series, instance: Instance): boolean {
  const { moment } = instance.slot;
  if (!lineOf(instance.part.component, 'ATTENDEE') || series.overrides.get(moment)?.isRange) return false;
  const overrides = new Map(series.overrides);
  overrides.delete(moment);
  const plain = instanceAt({ ...series, overrides }, moment);
  return plain !== undefined && meaningOf(series, plain) === meaningOf(series, instance);
}

/** The deleted, added and edited occurrences of a series, and what the model does not show of it. */
export function exceptionsOf(series: Series): string {
  const edited = [...series.overrides.keys()].sort().flatMap((occurrence) => {
    const instance = instanceAt(series, occurrence);
    return instance && !onlyRestates(series, instance) ? meaningOf(series, instance) : [];
  });
  const deleted = [...series.excluded.keys()].sort();
  const added = series.added.map(({ moment, length }) => (length ? `${moment}+${totalMs(length)}` : moment)).sort();
  return JSON.stringify({ deleted, added, edited, unshown: series.master && unshownDigest(series.master.component) });
}
