/** Recognising what an interrupted step did to reminders and events. */

import { quote } from '../../../core/errors.ts';
import type { Creation, JournalStep, Ref } from '../../../core/journal/entry.ts';
import type { Interruption, Remains, UndoState } from '../../../core/journal/history-adapter.ts';
import { type Moment, startOf } from '../../../core/time/moment.ts';
import { DAY } from '../../../core/time/zone.ts';
import { recordFieldsWhere } from '../../../model/fields.ts';
import type { EventRow, ReminderRow } from '../../../model/types.ts';
import type { EventScope, Item, ItemState, ReminderScope, Scope } from '../../shared/scope.ts';
import { changedSinceError } from '../../shared/undo.ts';

/** Store time stamps are in whole seconds. */
const ROUNDING_MS = 2_000;

/** What a write to a repeating item changes on the way, whatever it was asked to change. */
const SCHEDULE = ['recurrenceRules', 'exceptions', 'startDate', 'endDate', 'dueDate', 'alarms'];
/** What a store fills in by itself, such as the date of a completion. */
const DERIVED = recordFieldsWhere(({ role }) => role === 'derived');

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

/** For a store that chooses ids itself, finds an item that fits the description and was made while the step ran. */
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
  const plain = (text = ''): string => text.trim().normalize();
  const isMeanwhile = (time = 0): boolean => time > at - ROUNDING_MS && time <= interruption.until;
  for (const row of await rowsNear(scope, collectionId, start)) {
    if (row.collectionId !== collectionId || plain(row.title) !== plain(title) || row.id === from) continue;
    if (interruption.existedBefore(subject, row.id) || interruption.wasMadeElsewhere(subject, row.id)) continue;
    const state = await scope.stateOf({ id: row.id });
    if (!state || (isCompletedCopy && !('isCompleted' in row && row.isCompleted))) continue;
    const { createdAt } = state.item;
    // The half of a split, a completed copy or a moved item may keep the date on which its source was made.
    const isDerived = source && createdAt === source.createdAt && timeOf(state.item) === start;
    if (isDerived || isMeanwhile(createdAt)) return state;
  }
  return undefined;
}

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

/** The interrupted step, of the change or of an attempt to undo it, that may have written the item `id`. */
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

/** The fields in which `current` may differ because of the interrupted step alone. */
export function fieldsInDoubt(interruption: Interruption, subject: string, known: Item, current: Item): string[] {
  const { step, laterWrites } = interruption;
  if (laterWrites(subject, current.id).stand) return [];
  const repeats = [known, current].some((item) => item.rules?.length || 'occurrence' in item);
  const tookSeveralWrites = repeats || step.revives !== undefined;
  const mayBeMidway = tookSeveralWrites && !isStampedSince(current, subject, interruption);
  return [...step.fields, ...DERIVED, ...(mayBeMidway ? SCHEDULE : [])];
}
