/** Rules that every update follows. */

import { canonical, differingFields } from '../../core/digest.ts';
import { AppError, invalidInput } from '../../core/errors.ts';
import type { ResultRecord } from '../../core/results/envelope.ts';
import { previewOf, splitText } from '../../core/results/split-record.ts';
import { RESTATED_FIELDS, recordFieldsWhere } from '../../model/fields.ts';
import { PartlySaved } from '../../stores/errors.ts';

/** The names in `clear` and its older spellings. `arguments` maps each to the arguments that would contradict it. */
export function clearedFields<Name extends string>(
  input: Record<string, unknown> & { clear?: Name[] },
  spellings: Partial<Record<Name, string[]>>,
): Set<Name> {
  const cleared = new Set(input.clear);
  for (const name of Object.keys(spellings) as Name[]) {
    if (input[`clear${name.charAt(0).toUpperCase()}${name.slice(1)}`]) cleared.add(name);
  }
  for (const name of cleared) {
    const given = [name, ...(spellings[name] ?? [])].find((argument) => input[argument] !== undefined);
    if (given) throw invalidInput('clear', `names ${name}, but ${given} is also given. Do one or the other.`);
  }
  return cleared;
}

/** `addressing` are the arguments that only say which item is meant. */
export function requireChange(input: Record<string, unknown>, addressing: string[]): void {
  const isChange = ([name, value]: [string, unknown]): boolean =>
    value !== undefined && !addressing.includes(name) && !(name.startsWith('clear') && value === false);
  if (!Object.entries(input).some(isChange)) {
    throw new AppError(
      'invalid_input',
      'Nothing to update: no field was given, and a blank value never clears one. To remove a value, name its field in clear.',
    );
  }
}

/** Writing back text that a read had cut would silently lose the rest. */
export function refusePreview(note: string | undefined, stored: string | undefined): void {
  const preview = stored && previewOf(stored);
  if (!note || !stored || !preview || note.includes(stored)) return;
  const pieces = splitText(stored);
  // It reaches a place where a read cut the text, and has neither what follows there nor the end.
  const stopsAt = (cut: number): boolean =>
    note.includes(stored.slice(cut - 40, cut).trim()) && !note.includes(stored.slice(cut - 40, cut + 4));
  const cuts = [preview.length - 1, ...(pieces.length > 1 ? [pieces[0]?.length ?? 0] : [])];
  const isPreview = cuts.some(stopsAt) && (stored.length < preview.length + 40 || !note.includes(stored.slice(-40)));
  const isPiece = pieces.length > 1 && pieces.some((piece) => note.trim() === piece.trim());
  if (isPreview || isPiece) {
    throw invalidInput(
      'note',
      'is a cut-off notesPreview, and writing it would lose the rest. Read the whole note by id first, or use appendNote.',
    );
  }
}

export function requireNoteFits(notes: string | undefined, before: string | undefined, limit: number): void {
  if (notes && notes.length > limit && notes.length > (before?.length ?? 0)) {
    throw new AppError(
      'limit_exceeded',
      `The note would pass the limit of ${limit.toLocaleString('en-US')} characters. Shorten it first.`,
    );
  }
}

/** Stores may respell a line end, a URL, a zone's alias or a coordinate's last digits. That is not a failed write. */
function meaningOf(name: string, value: unknown): string {
  if (name === 'url' && URL.canParse(String(value))) return unescape(new URL(String(value)).href);
  const json = JSON.stringify(value ?? null, (key, each) => {
    if (key === 'radius' || key === 'alarmType') return undefined;
    if (typeof each === 'string') return each.replace(/\r\n?/g, '\n').trim().normalize('NFC') || undefined;
    return typeof each === 'number' ? Number(each.toFixed(4)) : each;
  });
  return canonical(JSON.parse(json ?? 'null'));
}

const BOOKKEEPING = [...recordFieldsWhere(({ role }) => role === 'bookkeeping'), ...RESTATED_FIELDS];
/** Fields that a store derives or stamps itself. */
const UNCHECKED = [...recordFieldsWhere(({ role }) => role === 'derived'), ...BOOKKEEPING];

/** A write that stopped part way still has a result, which must reach the journal. `stopped` says why. */
export async function evenIfPartial<Item, Saved>(
  write: Promise<Saved>,
  asSaved: (item: Item) => Saved,
): Promise<[saved: Saved, stopped?: string]> {
  try {
    return [await write];
  } catch (error) {
    if (error instanceof PartlySaved) return [asSaved(error.item as Item), error.message];
    throw error;
  }
}

/** The error for a write that was accepted but is not what the store now holds. */
export function checkSaved(
  asked: ResultRecord,
  saved: ResultRecord,
  names: string[],
  stopped?: string,
): AppError | undefined {
  const lost = names.filter(
    (name) => !UNCHECKED.includes(name) && meaningOf(name, asked[name]) !== meaningOf(name, saved[name]),
  );
  if (stopped) {
    const kept = names.filter((name) => ![...lost, ...UNCHECKED].includes(name));
    return new AppError(
      'not_saved',
      `The write to id ${JSON.stringify(saved.id)} stopped part way. Saved: ${kept.join(', ') || 'nothing'}. Not saved: ${lost.join(', ') || 'nothing'}. ${stopped}`,
    );
  }
  if (lost.length === 0) return undefined;
  return new AppError(
    'not_saved',
    `The store accepted the write but did not keep ${lost.join(', ')} as given. Read id ${JSON.stringify(saved.id)} to see what it holds before trying again.`,
  );
}

/** The record fields that differ in a way a person would call a change. */
export function changedFields(before: ResultRecord, after: ResultRecord): string[] {
  return differingFields(before, after).filter((name) => !BOOKKEEPING.includes(name));
}

/** `left` is what a read found after a delete. */
export function checkGone(left: unknown[]): AppError | undefined {
  if (left.length === 0) return undefined;
  return new AppError(
    'not_saved',
    'The store accepted the delete, but the item is still there. Delete it in its own app.',
  );
}
