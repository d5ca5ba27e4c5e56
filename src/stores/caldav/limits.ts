/** Size limits for one resource, whether read or written. The parser limits its depth. */
import { type Bytes, unfold } from '../../ical/format/line.ts';

export const RESOURCE_BYTES = 2 * 2 ** 20;
/** A listing of 50,000 items, the most that iCloud holds, takes about half of this limit. */
export const LISTING_BYTES = 32 * 2 ** 20;

const LINE_BYTES = 64 * 1024;
const COUNTS: [RegExp, number, string][] = [
  [/^.+/gm, 20_000, 'lines'],
  [/^BEGIN:V(EVENT|TODO)/gim, 2_000, 'events or to-dos'],
  [/^RECURRENCE-ID/gim, 1_000, 'edited occurrences'],
];

export const TOO_LARGE = 'it is over the limit of 2 MiB';

/** The limit that a resource is over, if any. */
export function exceededLimit(bytes: Bytes): string | undefined {
  if (bytes.length > RESOURCE_BYTES) return TOO_LARGE;
  if (bytes.length < 10_000) return undefined;
  const text = unfold(bytes);
  if (text.split(/[\r\n]+/).some((line) => line.length > LINE_BYTES)) return 'a field is over the limit of 64 KiB';
  const over = COUNTS.find(([pattern, most]) => (text.match(pattern)?.length ?? 0) > most);
  return over && `it is over the limit of ${over[1].toLocaleString('en-US')} ${over[2]}`;
}
