/** What the apps that span others, such as the planner, may use of this one. */
export { isBusy } from './busy.ts';
export { emailOf, myStatusOf, otherPeople } from './people/people.ts';
export { eventKey, findEvents, presentEvents } from './read/read.ts';
export { isOver, lastAndNext, nothingWithin, searchWindow } from './read/search.ts';
export { eventRecord, writtenRecord } from './record.ts';
export { pieceIds } from './series/continuations.ts';
export { patchDetails } from './series/update.ts';
export { travelTo, withLaterTravel } from './travel.ts';
export { planDeleteById as planDelete } from './write/delete.ts';
export { getEvent, getOccurrenceInPieces } from './write/target.ts';

/** The search code loads on first use, since an agenda needs none of it. */
export function loadEventSearch(): Promise<typeof import('./read/text-search.ts')> {
  return import('./read/text-search.ts');
}
