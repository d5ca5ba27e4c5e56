/** What the apps that span others, such as the planner, may use of this one. */
export { dueIn, overdueAt, sortKey } from './filters.ts';
export { findReminders, presentReminders, readReminders } from './read.ts';
export { reminderRecord } from './record.ts';
