import { randomBytes } from 'node:crypto';

export const CHANGE_ID = /^[0-9a-z]{9}[0-9a-f]{4}$/;

/** Where a change stands in the order of changes. It is the time of the change unless the clock has been set back. */
export function rankOf(id: string): number {
  return Number.parseInt(id.slice(0, 9), 36);
}

/** The new id sorts after `newest`, whatever the clock says. */
export function newChangeId(newest = '0'): string {
  const rank = Math.max(Date.now(), rankOf(newest) + 1);
  return rank.toString(36).padStart(9, '0') + randomBytes(2).toString('hex');
}
