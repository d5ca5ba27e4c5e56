/** Turning items into a file, and sending a long one in parts. */
import { digest } from '../../core/digest.ts';
import { AppError } from '../../core/errors.ts';
import type { ReadResult } from '../../core/results/envelope.ts';
import { decodeCursor, encodeCursor } from '../../core/results/page.ts';
import { splitText } from '../../core/results/split-record.ts';
import type { IcalItem } from '../../ical/items/item.ts';
import { writeCalendarFile } from '../../ical/transfer/file.ts';
import { removeHidden } from '../../ical/transfer/hide.ts';
import { type Scope, viewOf } from '../collections/scope.ts';

interface CalendarText {
  text: string;
  count: number;
}

const KEPT_MS = 300_000;

/** The export being paged through, so that each part need not make all of it again. */
let paged: { check: string; pieces: string[]; count: number; until: number } | undefined;

/** The same item may be in two calendars, but a file cannot hold one UID twice. */
export function uidMaker(): (item: { id: string; externalId?: string }) => string {
  const taken = new Set<string>();
  return ({ id, externalId = id }) => {
    const uid = taken.has(externalId) ? id : externalId;
    taken.add(uid);
    return uid;
  };
}

export async function fileOf(
  scope: Scope,
  ids: string[],
  askedForDetail: boolean | undefined,
  throughModel: () => Promise<IcalItem[]>,
): Promise<CalendarText> {
  const items = (await scope.store.verbatim?.read(ids.toSorted())) ?? (await throughModel());
  const { seesDetails } = viewOf(scope, true, askedForDetail);
  if (!seesDetails) scope.context.warn('Notes, URLs and locations are hidden, so the file has none.');
  for (const item of items) removeHidden(item, { details: seesDetails, people: scope.access.people });
  return { text: writeCalendarFile(items), count: items.length };
}

function partOf(
  { check, pieces, count }: NonNullable<typeof paged>,
  index: number,
  input: object,
): Omit<ReadResult, 'store'> {
  return {
    records: [{ icsPart: pieces[index], part: `${index + 1} of ${pieces.length}` }],
    total: count,
    nextCursor: index + 1 < pieces.length ? encodeCursor(input, [index + 1, check]) : undefined,
  };
}

function positionOf(input: { cursor?: string }): { index: number; check?: unknown } {
  const [index = 0, check] = [decodeCursor(input) ?? []].flat();
  return { index: Number(index), check };
}

/** The next part, if this process still has the export that the cursor belongs to. */
export function continuedExport(input: { cursor?: string }): Omit<ReadResult, 'store'> | undefined {
  const { index, check } = positionOf(input);
  if (paged && paged.until < Date.now()) paged = undefined;
  return paged && paged.check === check && index in paged.pieces ? partOf(paged, index, input) : undefined;
}

/** The parts, joined, are the file. The command line gets it whole. */
export function exportResult(scope: Scope, { text, count }: CalendarText, input: { cursor?: string }): ReadResult {
  const store = scope.store.name;
  const pieces = scope.context.fromCommandLine ? [text] : splitText(text);
  const { index, check } = positionOf(input);
  if (pieces.length === 1 && check === undefined) return { store, records: [{ ics: text }], total: count };
  paged = { check: digest(text).slice(0, 12), pieces, count, until: Date.now() + KEPT_MS };
  if ((check !== undefined && check !== paged.check) || !(index in pieces)) {
    throw new AppError('conflict', 'The items changed between parts. Export again without the cursor.');
  }
  return { store, ...partOf(paged, index, input) };
}
