/** Rules that every update follows. */

import { AppError, invalidInput } from '../../core/errors.ts';
import { previewOf, splitText } from '../../core/results/split-record.ts';
import { dayOf, type Moment, startOf } from '../../core/time/moment.ts';
import type { DateContext } from '../../core/time/parse.ts';
import { DAY } from '../../core/time/zone.ts';
import type { Arguments } from '../../core/tools/arguments.ts';

/**
 * The fields named in `clear` or by its older spellings. `contradictions` gives the other arguments that set each
 * field.
 */
export function clearedFields<Name extends string>(
  input: Arguments & { clear?: Name[] },
  contradictions: Partial<Record<Name, string[]>>,
): Set<Name> {
  const cleared = new Set(input.clear);
  for (const name of Object.keys(contradictions) as Name[]) {
    if (input[`clear${name.charAt(0).toUpperCase()}${name.slice(1)}`]) cleared.add(name);
  }
  for (const name of cleared) {
    const given = [name, ...(contradictions[name] ?? [])].find((argument) => input[argument] !== undefined);
    if (given) throw invalidInput('clear', `names ${name}, but ${given} is also given. Do one or the other.`);
  }
  return cleared;
}

/** `addressing` are the arguments that only say which item is meant. */
export function requireChange(input: Arguments, addressing: string[]): void {
  const isChange = ([name, value]: [string, unknown]): boolean =>
    value !== undefined && !addressing.includes(name) && !(name.startsWith('clear') && value === false);
  if (!Object.entries(input).some(isChange)) {
    throw new AppError(
      'invalid_input',
      'Nothing to update: no field was given, and a blank value never clears one. To remove a value, name its field in clear.',
    );
  }
}

export function changesRule(input: Arguments & { clear?: string[] }): boolean {
  const { recurrence, recurrenceRules, clearRecurrence, clear } = input;
  return Boolean(recurrence || recurrenceRules || clearRecurrence || clear?.includes('recurrence'));
}

/** Writing back text that a read had cut would silently lose the rest. */
export function refusePreview(note: string | undefined, stored: string | undefined): void {
  const preview = stored && previewOf(stored);
  if (!note || !stored || !preview || note.includes(stored)) return;
  const pieces = splitText(stored);
  // Whether the note reaches a place where a read cut the text, and lacks what follows there.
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

const LONG_PAST_DAYS = 180;

/** A model that takes the wrong year makes an item that nobody will see. */
export function warnIfLongPast(argument: string, moment: Moment | undefined, { now, warn }: DateContext): void {
  if (moment !== undefined && startOf(moment) < now - LONG_PAST_DAYS * DAY)
    warn(`${argument} ${dayOf(moment)} is long past: today is ${dayOf(now)}. If you meant another year, update it.`);
}
