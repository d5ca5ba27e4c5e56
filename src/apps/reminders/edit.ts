/** What a reminder's fields become after an edit. A create is an edit of an empty reminder. */
import { invalidInput } from '../../core/errors.ts';
import { startOf } from '../../core/time/moment.ts';
import { parseMoment } from '../../core/time/parse.ts';
import { LIMITS } from '../../core/tools/arguments.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { ReminderFields } from '../../model/types.ts';
import type { Feature } from '../../stores/store.ts';
import type { ReminderScope } from '../collections/scope.ts';
import { clearedFields, refusePreview, requireNoteFits } from '../items/edits.ts';
import { checkUrl } from '../items/url.ts';
import type { Clearable, EditInput } from './inputs.ts';
import { addSubtasks, findChecklist } from './markup/checklist.ts';
import { removeBlock } from './markup/lines.ts';
import { replaceLink } from './markup/links.ts';
import { appendProse, replaceProse } from './markup/prose.ts';
import { addTags, readTags, removeTags, setTags, tagName } from './markup/tags.ts';
import { splitNative } from './native-writes.ts';
import { triggerFor } from './places.ts';
import { scheduleAfter } from './schedule.ts';

const CONTRADICTIONS: Partial<Record<Clearable, string[]>> = {
  alarms: [],
  locationTrigger: [],
  completed: ['completionDate'],
  dueDate: ['shift'],
  recurrence: ['recurrenceRules'],
};

const FEATURES: Record<string, Feature> = {
  flagged: 'flags',
  url: 'reminderUrl',
  startDate: 'reminderStart',
  alarms: 'alarms',
  locationTrigger: 'places',
  recurrence: 'reminderRules',
  recurrenceRules: 'reminderRules',
};

function notesAfter(
  before: ReminderFields,
  url: string | undefined,
  input: EditInput,
  cleared: Set<Clearable>,
  context: Context,
): string {
  let notes = before.notes ?? '';
  refusePreview(input.note, notes);
  const checklist = cleared.has('subtasks') && findChecklist(notes);
  if (checklist) notes = removeBlock(notes, checklist);
  // Tags are taken out before new text goes in, so that hashtags in that text stay as they were typed.
  const tags = cleared.has('tags') ? [] : input.tags?.map(tagName);
  if (tags) notes = setTags(notes, tags);
  if (input.note !== undefined || cleared.has('note')) notes = replaceProse(notes, input.note ?? '', tags);
  if (input.appendNote) notes = appendProse(notes, input.appendNote);
  if (!input.tags) notes = addTags(notes, input.addTags?.map(tagName) ?? []);
  const removed = input.removeTags?.map(tagName).filter((name) => !tags?.includes(name));
  notes = removeTags(notes, removed ?? []);
  const old = readTags(before.notes ?? '');
  const inText = tags && readTags(notes).filter((name) => old.includes(name) && !tags.includes(name));
  if (inText?.some((name) => !input.addTags?.map(tagName).includes(name))) {
    context.warn(
      "Hashtags in a note's own text were left as they are, and still read as tags. Naming one in removeTags takes its # away.",
    );
  }
  notes = addSubtasks(
    notes,
    input.subtasks?.map((title) => ({ id: context.newToken(), title, isCompleted: false })) ?? [],
  );
  if (input.url || cleared.has('url')) notes = replaceLink(notes, before.url, url);
  requireNoteFits(notes, before.notes, Math.max(LIMITS.note, notes.length - (input.appendNote?.length ?? 0)));
  return notes;
}

async function completionAfter(
  before: ReminderFields,
  input: EditInput,
  cleared: Set<Clearable>,
  context: Context,
): Promise<Pick<ReminderFields, 'isCompleted' | 'completedAt'>> {
  if (input.completionDate === undefined) {
    const isCompleted = !cleared.has('completed') && (input.completed ?? before.isCompleted);
    return { isCompleted, completedAt: isCompleted ? before.completedAt : undefined };
  }
  if (input.completed === false) throw invalidInput('completionDate', 'contradicts completed: false.');
  return {
    isCompleted: true,
    completedAt: startOf(await parseMoment('completionDate', input.completionDate, context)),
  };
}

export async function editedReminder<Fields extends ReminderFields>(
  scope: ReminderScope,
  before: Fields,
  input: EditInput,
): Promise<Fields> {
  const { context } = scope;
  const cleared = clearedFields(input, CONTRADICTIONS);
  const url = cleared.has('url') ? undefined : (checkUrl(input.url) ?? before.url);
  scope.requireFeaturesFor(input, cleared, FEATURES);
  if (input.location) scope.requireFeature('reminderLocation', 'location');
  const flagged = cleared.has('flagged') ? false : input.flagged;
  const locationTrigger = input.locationTrigger && (await triggerFor(scope, input.locationTrigger));
  const { native, forNotes } = await splitNative(scope, before, input, cleared);
  return {
    ...before,
    ...native,
    collectionId: input.targetList ? scope.target(input.targetList).id : before.collectionId,
    title: input.title ?? before.title,
    notes: notesAfter(before, url, forNotes, cleared, context) || undefined,
    url,
    location: cleared.has('location') ? undefined : (input.location ?? before.location),
    priority: cleared.has('priority') ? 0 : (input.priority ?? before.priority),
    isFlagged: flagged === undefined || flagged === Boolean(before.isFlagged) ? before.isFlagged : flagged,
    ...(await completionAfter(before, input, cleared, context)),
    ...(await scheduleAfter(before, { ...input, locationTrigger }, cleared, context)),
  };
}
