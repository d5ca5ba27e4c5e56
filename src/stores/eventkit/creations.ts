/** Tells the journal which items a request may create, by title and start, as EventKit chooses their ids. */
import { type PlannedCreation, willCreate } from '../../core/gate/apply/write-ahead.ts';
import type { Patch } from '../../model/patch.ts';
import type { EventFields, ReminderFields } from '../../model/types.ts';
import type { BatchResult, Op, Params, Result } from './helper/protocol.ts';

function newEvent({ collectionId, title, start }: Patch<EventFields>): PlannedCreation {
  return { subject: 'event', collectionId, title, start };
}

function newReminder({ collectionId, title, due }: Patch<ReminderFields>): PlannedCreation {
  return { subject: 'reminder', collectionId, title, start: due ?? undefined };
}

type Announcer<Name extends Op> = (params: Params<Name>) => ((result: Result<Name>) => void) | undefined;

function announceBatch(creations: PlannedCreation[]): (results: BatchResult<{ id: string }>[]) => void {
  const announced = creations.map(willCreate);
  return (results) => {
    for (const [index, result] of results.entries()) if ('item' in result) announced[index]?.(result.item.id);
  };
}

const ANNOUNCERS: { [Name in Op]?: Announcer<Name> } = {
  saveEvent({ ref, future, patch }) {
    // A split makes a second series, and a move may give a new id.
    if (ref && !future && !patch.collectionId) return undefined;
    const created = willCreate({ ...newEvent(patch), start: patch.start ?? ref?.occurrence, from: ref?.id });
    return ({ id }) => created(id);
  },
  saveReminder({ id, patch }) {
    // Completing a reminder that repeats leaves a copy.
    if (id && !patch.isCompleted && !patch.collectionId) return undefined;
    const created = willCreate({ ...newReminder(patch), from: id });
    return ({ reminder, completedCopy }) => created((completedCopy ?? reminder).id);
  },
  saveNewEvents: ({ patches }) => announceBatch(patches.map(newEvent)),
  saveNewReminders: ({ patches }) => announceBatch(patches.map(newReminder)),
};

/** Call this before the request is sent. It returns the function that gives the journal the new ids. */
export function announceCreations<Name extends Op>(op: Name, params: Params<Name>): ReturnType<Announcer<Name>> {
  return ANNOUNCERS[op]?.(params);
}
