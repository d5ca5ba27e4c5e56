/** What the apps that span others, such as the planner, may use of this one. */

export { planDelete } from './delete.ts';
export { dueIn, type ListedRow, overdueAt, sortKey } from './filters.ts';
export { findReminders, findWithProjected, presentReminders } from './read.ts';
export { reminderRecord } from './record.ts';

/** The search code loads on first use, since an agenda needs none of it. */
export function loadReminderSearch(): Promise<typeof import('./search.ts')> {
  return import('./search.ts');
}
