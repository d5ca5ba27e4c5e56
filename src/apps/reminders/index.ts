/** What the apps that span others, such as the planner, may use of this one. */

export { planDelete } from './delete.ts';
export { dueIn, type ListedRow, overdueAt, sortKey } from './filters.ts';
export { findReminders, findWithProjected, presentReminders } from './read.ts';
export { reminderRecord } from './record.ts';
export { searchReminders } from './search.ts';
