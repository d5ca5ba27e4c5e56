/** Why private mode refuses a write, for the tools and for undo. */
export const NO_SERIES_WRITES = 'private mode changes a repeating event only one occurrence at a time';
export const NO_COLLECTION_WRITES = 'private mode never changes lists or calendars';
