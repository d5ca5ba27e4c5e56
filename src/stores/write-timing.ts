/** The margins within which an item's time stamp counts as that of an interrupted write. Undo and imports share them. */
import { MINUTE } from '../core/time/zone.ts';

/** Stores keep time stamps in whole seconds, so an item made at 14:05:00.9 seems to be older than its own write. */
export const ROUNDING_MS = 2_000;
/** How long after it was sent a write may still land. */
export const LANDING_MS = 2 * MINUTE;
