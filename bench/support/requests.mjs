// A request in plain words has the calls that answer it, and a check against the generated data. These are the parts that all share.
import assert from 'node:assert/strict';
import { day } from './data.mjs';

/** @typedef {import('./product.mjs').Result} Result */
/** @typedef {(tool: string, input: Record<string, unknown>) => Promise<Result>} Call */
/**
 * @typedef {object} Request
 * @property {string} words
 * @property {(call: Call) => Promise<unknown>} ours Throws if the answer is wrong.
 * @property {(call: Call) => Promise<unknown>} [peer] The peer's calls, where it can do it.
 * @property {import('./year.mjs').Event[]} [peerEvents] What the peer's helper would find for them.
 * @property {import('./year.mjs').Reminder[]} [peerReminders] The same, if not all reminders.
 * @property {number} [target] The most tokens for the last reply.
 */

export const [TASKS, EVENTS] = ['reminders_tasks', 'calendar_events'];

/** @type {(from: number, to?: number) => { startDate: string, endDate: string }} */
export const days = (from, to = from) => ({ startDate: day(from), endDate: day(to) });
/** @type {(items: Record<string, any>[], name?: string) => any[]} */
export const sorted = (items, name = 'title') => items.map((item) => item[name]).sort();
/** @type {(result: Result) => string[]} */
export const idsOf = ({ records }) => records.map(({ id }) => id);

/** @type {(result: Result, expected: Record<string, any>[]) => void} */
export function sameTitles({ records, nextCursor }, expected) {
  assert.ok(expected.length > 0, 'The generated data has nothing for this request.');
  assert.deepEqual([sorted(records), nextCursor], [sorted(expected), undefined]);
}
