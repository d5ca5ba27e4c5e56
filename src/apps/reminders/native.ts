/** Reading, and filtering by, the tags, sections and subtasks that Reminders.app keeps outside the notes. */

import { AppError, quote } from '../../core/errors.ts';
import { sameName } from '../../core/names.ts';
import { shortId } from '../../core/short-id.ts';
import type { Structure } from '../../model/types.ts';
import type { ReminderScope } from '../collections/scope.ts';
import type { ReadInput } from './inputs.ts';
import { readSubtasks, type Subtask } from './markup/checklist.ts';
import { readTags, tagName } from './markup/tags.ts';

const SECTIONS_SHOWN = 50;

type StructureAndNotes = Structure & { notes?: string };

export function tagsOf({ notes = '', nativeTags }: StructureAndNotes): string[] {
  return nativeTags ? [...new Set([...nativeTags.map(tagName).sort(), ...readTags(notes)])] : readTags(notes);
}

export function subtasksOf({ notes = '', nativeSubtasks = [] }: StructureAndNotes): (Subtask & { isNative?: true })[] {
  return [
    ...nativeSubtasks.map((each) => ({ ...each, id: shortId(each.id), isNative: true as const })),
    ...readSubtasks(notes),
  ];
}

export function needsRemindersApp(what: string, instead = 'Do that in the Reminders app.'): AppError {
  return new AppError('unsupported', `Apple offers no way to ${what}. ${instead}`);
}

/** Throws unless the store can answer these filters. */
export async function requireStructure({ store }: ReminderScope, input: ReadInput): Promise<void> {
  const argument = (['filterSection', 'parentId', 'filterFlagged'] as const).find((name) => input[name]);
  if (!argument || (!store.structureFault && argument === 'filterFlagged')) return;
  if (!store.structureFault) {
    throw new AppError(
      'unsupported',
      `The ${store.name} store cannot take ${argument}: sections and nested reminders exist only in Apple's Reminders.`,
    );
  }
  const fault = await store.structureFault();
  if (fault) throw new AppError(fault.code, `${argument} needs the Reminders database. ${fault.message}`);
}

/** Tells a misspelt section from one in which nothing matched. `rows` are all the reminders that it could hold. */
export function requireSection(rows: Structure[], name: string): void {
  const sections = [...new Set(rows.flatMap(({ section }) => section ?? []))];
  if (sections.some((section) => sameName(section, name))) return;
  const choices = sections.slice(0, SECTIONS_SHOWN).map(quote).join(', ') || 'none';
  throw new AppError('not_found', `No reminder is in a section named ${quote(name)}. Sections in use: ${choices}.`);
}

/**
 * Tags in notes are always found. If native tags cannot be read, matches come with a warning, and no match is an error.
 */
export async function reportUnsearchedTags({ store, context }: ReminderScope, matches: number): Promise<void> {
  const fault = await store.structureFault?.();
  if (!fault) return;
  if (matches === 0 && fault.code !== 'store_missing') {
    throw new AppError(
      fault.code,
      `No matching reminder has these tags in its notes, and tags made in the Reminders app could not be searched. ${fault.message}`,
    );
  }
  const cause = fault.code === 'disk_access_denied' ? 'need Full Disk Access' : `could not be read (${fault.code})`;
  context.warn(`Only tags kept in notes were searched: those made in the Reminders app ${cause}.`);
}
