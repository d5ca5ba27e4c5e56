/** What the apps that span others, such as the planner, may use of this one. */

export { isBusy } from './busy.ts';
export { planDelete } from './delete.ts';
export { eventKey, findEvents, mentioning, presentEvents } from './read.ts';
export { eventRecord, writtenRecord } from './record.ts';
export { getEvent, getOccurrence } from './target.ts';
