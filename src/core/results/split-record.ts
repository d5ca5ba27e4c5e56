/** Cutting one record that is too long for a page into parts. */
import { byteBudget, jsonBytes, RECORD_BYTES } from './budget.ts';
import type { ResultRecord } from './envelope.ts';

const PIECE_BYTES = 12_000;
const PREVIEW_LENGTH = 200;
const PREVIEW_ITEMS = 20;

function cutAt(text: string, start: number, length: number): string {
  const piece = text.slice(start, start + length);
  return start + length < text.length ? piece.replace(/[\ud800-\udbff]$/, '') : piece;
}

/** The pieces in which long text is sent. Joined, they are the text. */
export function splitText(text: string): string[] {
  const pieces: string[] = [];
  for (let start = 0; start < text.length; ) {
    let piece = cutAt(text, start, PIECE_BYTES - 2);
    for (let bytes = jsonBytes(piece); bytes > PIECE_BYTES; bytes = jsonBytes(piece)) {
      piece = cutAt(text, start, Math.floor((piece.length * PIECE_BYTES) / bytes) - 1);
    }
    pieces.push(piece);
    start += piece.length;
  }
  return pieces;
}

export function previewOf(text: string): string | undefined {
  return text.length > PREVIEW_LENGTH ? `${cutAt(text, 0, PREVIEW_LENGTH)}…` : undefined;
}

/** A text field, named `<name>Preview` if it had to be cut, so that nobody takes it for the whole. */
export function previewed(name: string, text: string | undefined): ResultRecord {
  const preview = text && previewOf(text);
  return preview ? { [`${name}Preview`]: preview } : { [name]: text };
}

/** A record with its long text and lists cut short, for places that cannot continue by cursor. */
export function shortened(record: ResultRecord): ResultRecord {
  const short: ResultRecord = {};
  for (const [name, value] of Object.entries(record)) {
    if (typeof value === 'string' && name !== 'id' && name !== 'title' && !name.endsWith('Preview'))
      Object.assign(short, previewed(name, value));
    else if (Array.isArray(value) && value.length > PREVIEW_ITEMS)
      short[`${name}Preview`] = value.slice(0, PREVIEW_ITEMS);
    else short[name] = value;
  }
  return short;
}

function groupsOf(elements: unknown[]): unknown[][] {
  const groups: unknown[][] = [];
  let fits = byteBudget(0);
  for (const whole of elements) {
    const isHuge = typeof whole === 'object' && whole !== null && jsonBytes(whole) > PIECE_BYTES;
    const element = isHuge ? shortened(whole as ResultRecord) : whole;
    if (!fits(element)) {
      groups.push([]);
      fits = byteBudget(PIECE_BYTES);
      fits(element);
    }
    groups.at(-1)?.push(element);
  }
  return groups;
}

function splitField(name: string, value: unknown): [string, unknown][] {
  if (jsonBytes(value) <= PIECE_BYTES) return [[name, value]];
  if (typeof value === 'string') return splitText(value).map((piece) => [`${name}Preview`, piece]);
  return Array.isArray(value)
    ? groupsOf(value).map((group) => [name, group])
    : [[name, shortened(value as ResultRecord)]];
}

/** Each part has the record's `id` and says which part it is. The small fields all come in the first. */
export function splitRecord(record: ResultRecord): ResultRecord[] {
  if (jsonBytes(record) <= RECORD_BYTES) return [record];
  const isLarge = ([, value]: [string, unknown]): number => Number(jsonBytes(value) > PIECE_BYTES / 4);
  const fields = Object.entries(record).sort((a, b) => isLarge(a) - isLarge(b));
  let part: ResultRecord = { id: record.id };
  const parts = [part];
  for (const [name, value] of fields.flatMap((field) => splitField(...field))) {
    if (name !== 'id' && (name in part || jsonBytes(part) + jsonBytes({ [name]: value }) > RECORD_BYTES)) {
      part = { id: record.id };
      parts.push(part);
    }
    part[name] = value;
  }
  return parts.map((each, index) => ({ ...each, part: `${index + 1} of ${parts.length}` }));
}

/** Write results cannot continue by cursor, so they shrink in stages until they fit. */
export function shrinkToFit(records: ResultRecord[]): { records: ResultRecord[]; wasCut: boolean } {
  const keep =
    (names: string[]) =>
    (record: ResultRecord): ResultRecord =>
      Object.fromEntries(Object.entries(record).filter(([name]) => names.includes(name)));
  const stages = [
    shortened,
    keep(['id', 'occurrenceDate', 'title', 'outcome', 'error']),
    keep(['id', 'outcome', 'error']),
  ];
  let result = records;
  for (const stage of stages) {
    if (jsonBytes(result) > RECORD_BYTES) result = records.map(stage);
  }
  if (jsonBytes(result) > RECORD_BYTES) {
    // An import may have thousands. What did not go well is kept first.
    const isFine = ({ outcome = 'applied' }: ResultRecord): number => Number(outcome === 'applied');
    result = result.toSorted((a, b) => isFine(a) - isFine(b)).filter(byteBudget());
  }
  return { records: result, wasCut: result !== records };
}
