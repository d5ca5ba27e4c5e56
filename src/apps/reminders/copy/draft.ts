/** The fields of a reminder's copy, which is still to be done: it is open, and its checklist is unticked. */
import { dayOf, isDay } from '../../../core/time/moment.ts';
import { parseShift, shifted } from '../../../core/time/shift.ts';
import { requireUsualTime } from '../../../model/series/clock-change.ts';
import type { Reminder, ReminderFields, Rule } from '../../../model/types.ts';
import type { ReminderScope } from '../../collections/scope.ts';
import { copiedAlarms, thatApply } from '../../items/copies/losses.ts';
import { movedRules, namesOwnDays, shiftByRule } from '../../items/copies/rules.ts';
import { editedReminder } from '../edit.ts';
import type { CopyInput } from '../inputs.ts';
import { untickSubtasks } from '../markup/checklist.ts';
import { atOccurrence } from '../occurrences.ts';

/** The original's fields as a new reminder in this store can hold them. */
function freshFields(scope: ReminderScope, original: Reminder, targetList?: string): [ReminderFields, lost: string[]] {
  const { lacks } = scope.store;
  const { title, notes, url, priority, isFlagged, due, start, timeZone, rules } = original;
  const own = scope.collection(original.collectionId);
  const { alarms, lost } = copiedAlarms(scope, original.alarms);
  const fields: ReminderFields = {
    ...{ title, url, priority, isFlagged, due, start, timeZone, rules },
    collectionId: (targetList === undefined && own?.writable ? own : scope.target(targetList)).id,
    notes: notes && untickSubtasks(notes),
    location: lacks.reminderLocation ? undefined : original.location,
    // A script sets one alert, and the store says so if there were more.
    alarms: lacks.alarms ? alarms?.slice(-1) : alarms,
    isCompleted: false,
  };
  return [fields, lost];
}

/**
 * A reminder with no due date may still have a start, or alarms at fixed times. They move with a shift. A first due
 * date does not say how far they should move, so they are left out.
 */
function fromUndated(fields: ReminderFields, { shift: text, dueDate }: CopyInput): ReminderFields {
  const { start, alarms, timeZone } = fields;
  if (dueDate) return { ...fields, start: undefined, alarms: alarms?.filter(({ at }) => at === undefined) };
  if (!text) return fields;
  const shift = parseShift(text);
  return {
    ...fields,
    start: start === undefined ? undefined : shifted(start, shift, timeZone),
    alarms: alarms?.map((alarm) =>
      alarm.at === undefined ? alarm : { ...alarm, at: Number(shifted(alarm.at, shift, timeZone)) },
    ),
  };
}

function rulesOfCopy({ rules, due, timeZone }: ReminderFields, copy: ReminderFields): Rule[] | undefined {
  if (!rules || due === undefined || copy.due === undefined) return rules;
  requireUsualTime(due, copy.due, copy.timeZone);
  return movedRules(rules, { from: dayOf(due, timeZone), to: dayOf(copy.due, copy.timeZone) });
}

/** An update leaves a start where it is while it can. In a copy, it stays as far ahead of the due date as it was. */
function movedStart(original: ReminderFields, { due, start }: ReminderFields): ReminderFields['start'] {
  if (original.due === undefined || due === undefined || isDay(due) !== isDay(original.due)) return start;
  return start && atOccurrence({ ...original, id: '', rules: undefined }, due).start;
}

/** `copiedIds` are all the reminders that the call copies. */
export async function reminderCopy(
  scope: ReminderScope,
  original: Reminder,
  input: CopyInput,
  copiedIds: Set<string>,
): Promise<{ fields: ReminderFields; lost: string[] }> {
  const [fresh, lostOfAlarms] = freshFields(scope, original, input.targetList);
  const { clear = [], shift } = input;
  const isUndated = original.due === undefined && !input.dueDate;
  const base = original.due === undefined ? fromUndated(fresh, input) : fresh;
  // Apple offers no sure way to nest a new reminder, so its native subtasks become lines of its checklist.
  const nested = scope.access.details && !clear.includes('subtasks') ? (original.nativeSubtasks ?? []) : [];
  const lines = nested
    .filter(({ id }) => !copiedIds.has(id))
    .map(({ title }) => title.replace(/\s+/g, ' ').trim() || '…');
  const nativeTags = input.tags || clear.includes('tags') ? [] : (original.nativeTags ?? []);
  const tags = [...nativeTags, ...(input.addTags ?? [])];
  const { recurrence, recurrenceRules, ...others } = input;
  const moved = await editedReminder(scope, base, {
    ...others,
    shift: isUndated ? undefined : shiftByRule(shift, original, original.due),
    subtasks: [...lines, ...(input.subtasks ?? [])],
    addTags: tags.length > 0 ? tags : undefined,
  });
  const followed = {
    ...moved,
    start: input.startDate ? moved.start : movedStart(base, moved),
    rules: moved.rules && !namesOwnDays(recurrence) ? rulesOfCopy(base, moved) : undefined,
  };
  // The call's rule comes last, so that a new end or interval amends the rule as it has moved.
  const fields = await editedReminder(scope, followed, { recurrence, recurrenceRules });
  const lost = {
    'all but the titles of its subtasks, which are now a checklist': lines.length > 0,
    'its place under its parent': original.parentId,
    'its start date': fresh.start !== undefined && base.start === undefined,
    'its alarms at fixed times': fresh.alarms?.length !== base.alarms?.length,
    'its section': original.section,
    'the gaps left by skipped occurrences': original.rules && original.skippedDues?.length,
  };
  return {
    fields,
    lost: [...thatApply(lost), ...lostOfAlarms],
  };
}
