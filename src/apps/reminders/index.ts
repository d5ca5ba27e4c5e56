/** What the apps that span others, such as the planner, may use of this one. */
export { dueIn, type ListedRow, overdueAt, sortKey } from './filters.ts';
export { findReminders, findWithProjected, presentReminders, readReminders } from './read.ts';
export { reminderRecord } from './record.ts';
export { searchReminders } from './search.ts';
export { planDelete } from './write.ts';
