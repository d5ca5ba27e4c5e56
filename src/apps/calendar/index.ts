/** What the apps that span others, such as the planner, may use of this one. */
export { isBusy } from './busy.ts';
export { planDeleteById as planDelete } from './delete.ts';
export { emailOf, myStatusOf, otherPeople } from './people.ts';
export { eventKey, findEvents, presentEvents } from './read.ts';
export { eventRecord, writtenRecord } from './record.ts';
export { isOver, lastAndNext, nothingWithin, searchWindow } from './search.ts';
export { patchDetails } from './series/update.ts';
export { getEvent, getOccurrence } from './target.ts';
export { travelTo, withLaterTravel } from './travel.ts';

/** The search code loads on first use, since an agenda needs none of it. */
export function loadEventSearch(): Promise<typeof import('./text-search.ts')> {
  return import('./text-search.ts');
}
