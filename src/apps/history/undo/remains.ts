/** Recognising what an interrupted step did to reminders and events. */

import { quote } from '../../../core/errors.ts';
import { changedSinceError } from '../../../core/journal/adapter-support.ts';
import type { Creation, JournalStep, Ref } from '../../../core/journal/entry.ts';
import type { Interruption, Remains, UndoState } from '../../../core/journal/history-adapter.ts';
import { type Moment, startOf } from '../../../core/time/moment.ts';
import { DAY } from '../../../core/time/zone.ts';
import { fieldsWhere } from '../../../model/fields.ts';
import { savedTitle } from '../../../model/saved-text.ts';
import type { EventRow, ReminderRow } from '../../../model/types.ts';
import { ROUNDING_MS } from '../../../stores/write-timing.ts';
import type { EventScope, Item, ItemState, ReminderScope, Scope } from '../../collections/scope.ts';
import { type ComparedField, fieldOfRecord } from './compare.ts';

/** What a write to a repeating item changes on the way, whatever it was asked to change. */
const SCHEDULE: ComparedField[] = ['rules', 'exceptions', 'start', 'end', 'due', 'alarms'];
/** What a store fills in by itself, such as the date of a completion. */
const DERIVED = fieldsWhere(({ role }) => role === 'derived');

/** Whether the item was last changed too late for the interrupted step, or any later change of ours, to have done it. */
function isStampedSince({ id, modifiedAt = 0 }: Item, subject: string, { until, laterWrites }: Interruption): boolean {
  return modifiedAt > Math.max(until, laterWrites(subject, id).until);
}

function timeOf(item: Item): Moment | undefined {
  return 'end' in item ? item.start : item.due;
}

async function rowsNear(scope: Scope, collectionId: string, time?: Moment): Promise<(EventRow | ReminderRow)[]> {
  if (scope.app === 'reminders')
    return (await (scope as ReminderScope).store.find({ collectionId, includeCompleted: true })).rows;
  if (time === undefined) return [];
  const range = { from: startOf(time) - DAY, to: startOf(time) + DAY };
  return (await (scope as EventScope).store.find({ ...range, collectionId })).rows;
}

/**
 * Finds what a step made on a store that chooses ids itself, when the step was stopped before it learnt the id. Say the
 * journal has only "about to create Dentist in Home for 10 March", noted at 14:05. An event with that title near that
 * day is taken for it if the store says that it was created from 14:05 on, and before any write could still land.
 */
async function lookalike(scope: Scope, creation: Creation, interruption: Interruption): Promise<ItemState | undefined> {
  const { subject, from, at } = creation;
  const touched = interruption.step.transitions.flatMap(({ before }) => (before as ItemState | undefined)?.item ?? []);
  const source = from === undefined ? undefined : (touched.find(({ id }) => id === from) ?? touched.at(-1));
  const { collectionId = source?.collectionId, title = source?.title, start = source && timeOf(source) } = creation;
  if (!collectionId || !scope.collection(collectionId)) return undefined;
  const isCompletedCopy = scope.app === 'reminders' && source && !creation.collectionId;
  if (isCompletedCopy && !source.rules?.length) return undefined;
  // A move leaves nothing behind, so if its source is still there, it never happened.
  if (source && collectionId !== source.collectionId && (await scope.stateOf({ id: source.id }))) return undefined;
  const isMeanwhile = (time = 0): boolean => time > at - ROUNDING_MS && time <= interruption.until;
  for (const row of await rowsNear(scope, collectionId, start)) {
    if (row.collectionId !== collectionId || savedTitle(row.title) !== savedTitle(title) || row.id === from) continue;
    if (interruption.existedBefore(subject, row.id) || interruption.wasMadeElsewhere(subject, row.id)) continue;
    const state = await scope.stateOf({ id: row.id });
    if (!state || (isCompletedCopy && !('isCompleted' in row && row.isCompleted))) continue;
    const { createdAt } = state.item;
    // The later half of a split series, a completed copy or a moved item may keep its source's date of creation. Then
    // it is recognised by that date and by its start.
    const isDerived = source && createdAt === source.createdAt && timeOf(state.item) === start;
    if (isDerived || isMeanwhile(createdAt)) return state;
  }
  return undefined;
}

/**
 * What became of one thing that an interrupted step was about to create. There are three answers:
 *
 * - Nothing, if the write never landed, or if another change has recorded making that item.
 * - A move, if the item that it was made `from` is gone. The new one is then that same item under a new id, as after a
 *   move to another account, and the undo must restore it and not delete it.
 * - An added item otherwise, which the undo deletes. A move that is made as a copy and a delete, and was stopped between
 *   the two, ends here: its `original` still exists, so the copy is the one too many.
 */
export async function findItemRemains(
  scope: Scope,
  creation: Creation,
  interruption: Interruption,
): Promise<Remains<ItemState>> {
  const { subject, id, from, original } = creation;
  if (id !== undefined && (id === from || interruption.wasMadeElsewhere(subject, id))) return {};
  const state = id === undefined ? await lookalike(scope, creation, interruption) : await scope.stateOf({ id });
  const hasTwin = original !== undefined && (await scope.stateOf({ id: original })) !== undefined;
  // A later write of the step may have given the item yet another id.
  const now = state?.ref.id ?? (original === undefined ? id : undefined);
  if (from !== undefined && now !== undefined && !hasTwin && !(await scope.stateOf({ id: from })))
    return { move: { subject, from: { id: from }, to: { id: now } } };
  if (!state || (original !== undefined && !hasTwin)) return {};
  if (interruption.laterWrites(subject, state.ref.id).stand || isStampedSince(state.item, subject, interruption))
    throw changedSinceError(
      `${subject} ${quote(state.item.title)}`,
      'that change made it, and it was edited afterwards',
    );
  return { added: state, ...(from && original && { alias: { subject, from: { id: from }, to: { id: original } } }) };
}

/**
 * The interrupted step that may have written the item `id`: that of the latest attempt to undo the change, or else the
 * change's own. If both were interrupted, the fields that either set out to change are in doubt.
 */
export function interruptionAt(
  { interruptions, undoInterruptions, remapping }: UndoState,
  step: JournalStep,
  subject: string,
  id: string,
): Interruption | undefined {
  const refsOf = ({ revives, transitions }: JournalStep): (Ref | undefined)[] => [
    revives,
    ...transitions.map(({ before }) => before?.ref),
  ];
  const undo = undoInterruptions.findLast((each) =>
    refsOf(each.step).some((ref) => ref && remapping.follow(subject, ref.id) === id),
  );
  const own = interruptions.get(step);
  if (!undo) return own;
  return { ...undo, step: { ...undo.step, fields: [...undo.step.fields, ...(own?.step.fields ?? [])] } };
}

/**
 * The fields in which `current` may differ from the journal because of the interrupted step alone, and which therefore
 * do not count as somebody's edit. Say a step that renames a reminder was killed: the title may be the old or the new
 * one, while a changed note must be someone else's doing. A series takes several writes, such as ending it on 8 March
 * and creating its later half from 9 March, so its times and rules may be at any stage between.
 */
export function fieldsInDoubt(
  interruption: Interruption,
  subject: string,
  known: Item,
  current: Item,
): ComparedField[] {
  const { step, laterWrites } = interruption;
  if (laterWrites(subject, current.id).stand) return [];
  const repeats = [known, current].some((item) => item.rules?.length || 'occurrence' in item);
  const tookSeveralWrites = repeats || step.revives !== undefined;
  const mayBeMidway = tookSeveralWrites && !isStampedSince(current, subject, interruption);
  return [...step.fields.flatMap((name) => fieldOfRecord(name) ?? []), ...DERIVED, ...(mayBeMidway ? SCHEDULE : [])];
}
