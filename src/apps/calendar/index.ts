/** What the apps that span others, such as the planner, may use of this one. */
export { isBusy } from './busy.ts';
export { planDelete } from './delete.ts';
export { myStatusOf, otherPeople } from './people.ts';
export { eventKey, findEvents, presentEvents } from './read.ts';
export { eventRecord, writtenRecord } from './record.ts';
export { isOver, lastAndNext, mentioning, nearnessKey, nothingWithin, searchWindow } from './search.ts';
export { getEvent, getOccurrence } from './target.ts';
