/** The two steps by which an undo changes an item: discarding it, and restoring it. */

import { AppError } from '../../../core/errors.ts';
import type { Applied, JournalTarget, Step } from '../../../core/gate/plan.ts';
import { requireEffect } from '../../../core/journal/adapter-support.ts';
import type { IdChange, Ref } from '../../../core/journal/entry.ts';
import type { UndoState } from '../../../core/journal/history-adapter.ts';
import { shortId } from '../../../core/short-id.ts';
import { formatOptional } from '../../../core/time/moment.ts';
import type { Item, ItemState, ReminderScope, Scope } from '../../collections/scope.ts';
import { attendeeConsent } from '../../items/consent.ts';
import { checkGone, withoutBookkeeping } from '../../items/read-back.ts';
import { itemReply } from '../../items/replies.ts';
import { noticingSubtasks } from '../../items/unseen-subtasks.ts';
import { differences } from './compare.ts';
import { type ItemKind, shownRecord } from './content.ts';

function consentFor(...states: (ItemState | undefined)[]): ReturnType<typeof attendeeConsent> {
  return attendeeConsent(...states.map((state) => (state && 'hasAttendees' in state.item ? state.item : undefined)));
}

/** Alarms are the user's own, so putting them back reaches nobody. */
function differInAlarmsAlone(before: ItemState, current: ItemState): boolean {
  const isDetached = ({ item }: ItemState): boolean => 'isDetached' in item && item.isDetached === true;
  return isDetached(before) === isDetached(current) && differences(before, current).every((name) => name === 'alarms');
}

/**
 * The item as a step's target. The state that planning read serves the journal too, unless it counts other events as
 * the series' occurrences.
 */
function targetOf(scope: Scope, ref: Ref, current: ItemState, countsCopies?: boolean): JournalTarget {
  return { recorder: scope.itemRecorder, ref, state: countsCopies ? undefined : current };
}

function sendsEverySave({ store }: Scope): boolean {
  return 'sendsEverySave' in store && store.sendsEverySave === true;
}

/** A server that schedules invites everyone again to a deleted event that comes back. */
function reinvites({ store }: Scope, { item }: ItemState): boolean {
  return (
    'hasAttendees' in item &&
    item.hasAttendees === true &&
    !store.cannotRestore &&
    'invite' in store &&
    Boolean(store.invite)
  );
}

/** In a change of more steps than this, such as an import, comparing the list after each delete would take minutes. */
const MAX_STEPS_WATCHED = 100;

export function discardStep(
  scope: Scope,
  kind: ItemKind,
  current: ItemState,
  { entry }: UndoState,
  countsCopies?: boolean,
): Step {
  const { ref, item } = current;
  requireEffect(scope.context, scope.app, 'delete');
  const records = [
    { id: shortId(ref.id), title: item.title, occurrenceDate: formatOptional(ref.occurrence), result: 'deleted' },
  ];
  const step: Step = {
    verb: 'delete',
    label: scope.label(item),
    before: shownRecord(scope.context, kind, current),
    basis: [item, current.exceptions],
    ...consentFor(current),
    touches: [targetOf(scope, ref, current, countsCopies)],
    async apply(): Promise<Applied> {
      await scope.store.discard(current);
      const state = await scope.stateOf(ref);
      return { records, readBack: { state }, failure: checkGone(state ? [state] : []) };
    },
  };
  if ('end' in item || entry.steps.length > MAX_STEPS_WATCHED) return step;
  return noticingSubtasks(scope as ReminderScope, item, step, { records });
}

interface Restoration {
  before: ItemState;
  /** Where the item is, or was last. */
  ref: Ref;
  current?: ItemState;
  collectionId: string;
  countsCopies: boolean;
}

/** An event that stands in for an occurrence must not be given the series' rule. */
function wantedState({ before, ref, collectionId }: Restoration): ItemState {
  const isStandIn = before.ref.occurrence !== undefined && ref.occurrence === undefined;
  const item: Item = { ...before.item, id: ref.id, collectionId };
  return isStandIn
    ? { ref, item: { ...item, rules: undefined, occurrence: undefined, isDetached: undefined } }
    : { ...before, ref, item };
}

export function restoreStep(
  scope: Scope,
  kind: ItemKind,
  restoration: Restoration,
  revived: UndoState['revived'],
): Step {
  const { before, current } = restoration;
  const { context, itemRecorder: recorder } = scope;
  const { subject } = recorder;
  return {
    verb: current ? 'update' : 'create',
    label: scope.label((current ?? before).item, before.collectionTitle),
    before: current && withoutBookkeeping(shownRecord(context, kind, current)),
    after: withoutBookkeeping(shownRecord(context, kind, before)),
    basis: [current?.item, current?.exceptions],
    ...(current && !sendsEverySave(scope) && differInAlarmsAlone(before, current)
      ? consentFor()
      : consentFor(before, current)),
    ...(!current && reinvites(scope, before) && { consent: ['updates', 'invites'] }),
    revives: current ? undefined : restoration.ref,
    touches: current ? [targetOf(scope, restoration.ref, current, restoration.countsCopies)] : [],
    async apply(): Promise<Applied> {
      // The same undo may just have brought back its collection, or its series, under a new id.
      const now = (id: string): string => revived.get(id) ?? id;
      const ref = { ...restoration.ref, id: now(restoration.ref.id) };
      const restored = await scope.store.restore(
        wantedState({ ...restoration, ref, collectionId: now(restoration.collectionId) }),
        current,
      );
      restored.warnings?.forEach(context.warn);
      const state = await scope.stateOf(restored.ref);
      if (!state)
        throw new AppError(
          'outcome_unknown',
          `The ${subject} was written but could not be read back. Read it before trying again.`,
        );
      const { id } = restored.ref;
      const copies = restored.copies?.filter((copy) => copy.id !== id) ?? [];
      const moves: IdChange[] = copies.map((copy) => ({
        subject,
        from: { id, occurrence: copy.occurrence },
        to: { id: copy.id },
      }));
      const isNewId = id !== ref.id;
      // When an occurrence is restored by making its series anew, the new id is the whole series'.
      const from = restored.ref.occurrence === undefined ? ref : { id: ref.id };
      if (isNewId && !current) moves.unshift({ subject, from, to: { id } });
      if (isNewId && restored.ref.occurrence !== undefined) revived.set(ref.id, id);
      return {
        records: [
          {
            ...itemReply(shownRecord(context, kind, state), { detail: false, changed: [] }),
            result: 'restored',
            previousId: isNewId ? shortId(ref.id) : undefined,
          },
        ],
        movedTo: current && restored.ref,
        readBack: current && { state },
        created: [
          ...(current ? [] : [{ recorder, ref: restored.ref, state }]),
          ...copies.map((copy) => ({ recorder, ref: { id: copy.id } })),
        ],
        moves,
      };
    },
  };
}
