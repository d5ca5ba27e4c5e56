/** What the scripts for Reminders and Calendar share. This runs inside `osascript`. */
import { errorNumber } from './script.js';

/** @typedef {{ id: string, stoppedBy?: number }} Saved `stoppedBy` is the error that ended the write part way. */

/**
 * There are no transactions. Once something is saved, a failure is reported with the item's id rather than thrown, so
 * that the server can read what became of it.
 * @param {string} id
 * @param {(() => void)[]} steps
 * @returns {Saved}
 */
export function inSteps(id, steps) {
  try {
    for (const step of steps) step();
    return { id };
  } catch (error) {
    return { id, stoppedBy: errorNumber(error) };
  }
}
