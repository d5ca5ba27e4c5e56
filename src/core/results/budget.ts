/** How many bytes a reply may hold, and what fits in them. */

/** With the envelope, a cursor and the warnings, a page of this many bytes of records stays under 20,000. */
export const RECORD_BYTES = 15_500;

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value) ?? '');
}

/** Gives a test that counts each value as an element of a JSON array, and fails from the first that does not fit. */
export function byteBudget(bytes = RECORD_BYTES): (value: unknown) => boolean {
  let room = bytes;
  return (value) => {
    room -= jsonBytes(value) + 1;
    return room >= 0;
  };
}
