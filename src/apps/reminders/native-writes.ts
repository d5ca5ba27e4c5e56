/** Which part of an edit goes to native tags and nesting, and which to the notes. */
import { AppError, invalidInput } from '../../core/errors.ts';
import type { NativeWrites, ReminderFields, Structure } from '../../model/types.ts';
import { type NativeAbilities, SETUP_NATIVE_TAGS } from '../../stores/store.ts';
import type { ReminderScope } from '../collections/scope.ts';
import type { Clearable, EditInput } from './inputs.ts';
import { readTags, tagName } from './markup/tags.ts';
import { needsRemindersApp } from './native.ts';
import { getReminder } from './read.ts';

type NativeReminder = ReminderFields & Structure;

/** The whole list of native tags after the edit. The store refuses a change to them that it cannot make. */
function nativeTagsAfter(
  before: NativeReminder,
  input: EditInput,
  cleared: Set<Clearable>,
  canAdd: boolean,
): string[] | undefined {
  const old = before.nativeTags ?? [];
  const given = cleared.has('tags') ? [] : input.tags;
  const removed = input.tags ? [] : (input.removeTags?.map(tagName) ?? []);
  const kept = old.filter((tag) => given?.map(tagName).includes(tagName(tag)) ?? true);
  const added = canAdd ? (input.tags ?? input.addTags ?? []).map((tag) => tag.replace(/^#/, '').normalize('NFC')) : [];
  const tags = [...kept, ...added].filter(
    (tag, index, all) =>
      !removed.includes(tagName(tag)) && all.findIndex((each) => tagName(each) === tagName(tag)) === index,
  );
  return tags.length > 0 ? tags : undefined;
}

async function parentAfter(
  scope: ReminderScope,
  before: NativeReminder,
  input: EditInput,
): Promise<string | undefined> {
  if (!input.parentId) return before.parentId;
  if (!scope.store.nativeAbilities) {
    throw new AppError(
      'unsupported',
      `The ${scope.store.name} store cannot nest reminders. Use reminders_subtasks for a checklist in the notes.`,
    );
  }
  const parent = await getReminder(scope, input.parentId);
  const lists = [before.collectionId, ...(input.targetList ? [scope.target(input.targetList).id] : [])];
  if (lists.some((list) => list !== parent.collectionId))
    throw invalidInput('parentId', `names the ${scope.label(parent)}. A subtask must be in that list already.`);
  return parent.id;
}

/** Splits an edit in two. `forNotes` lacks the tags that will be native, unless the notes hold those already. */
export async function splitNative(
  scope: ReminderScope,
  before: NativeReminder,
  input: EditInput,
  cleared: Set<Clearable>,
): Promise<{ native: NativeWrites; forNotes: EditInput }> {
  if (cleared.has('subtasks') && before.nativeSubtasks)
    throw needsRemindersApp('unnest subtasks', 'Each is a reminder, which can be deleted by its own id.');
  const { setsTags = false, lapse }: NativeAbilities =
    ((input.tags ?? input.addTags) && (await scope.store.nativeAbilities?.())) || {};
  if (lapse) scope.context.warn(`Tags go to the notes, as ${lapse}. The user can run ${SETUP_NATIVE_TAGS}.`);
  const nativeTags = nativeTagsAfter(before, input, cleared, setsTags);
  const inNotes = readTags(before.notes ?? '');
  const isForNotes = (tag: string): boolean =>
    !nativeTags?.map(tagName).includes(tagName(tag)) || inNotes.includes(tagName(tag));
  return {
    native: { nativeTags, parentId: await parentAfter(scope, before, input) },
    forNotes: { ...input, tags: input.tags?.filter(isForNotes), addTags: input.addTags?.filter(isForNotes) },
  };
}
