import type { Policy } from '../../core/settings/policy.ts';
import type { Restriction } from '../../core/tools/definition.ts';

/** Why private mode refuses a write, for the tools and for undo. */
export const NO_SERIES_WRITES = 'private mode changes a repeating event only one occurrence at a time';
export const NO_COLLECTION_WRITES = 'private mode never changes lists or calendars';

/** Filtering by the date of an item's last change would reveal it. */
export function changeDatesHidden({ isPrivate }: Policy): Restriction[] {
  return isPrivate ? [{ argument: 'changedSince', reason: 'private mode hides when items were changed' }] : [];
}
