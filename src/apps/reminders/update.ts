import { invalidInput, quote } from '../../core/errors.ts';
import { type Applied, type Plan, planEach, type Step } from '../../core/gate/plan.ts';
import { namesText } from '../../core/names.ts';
import type { Moment } from '../../core/time/moment.ts';
import { parseShift } from '../../core/time/shift.ts';
import type { Context } from '../../core/tools/definition.ts';
import { patchBetween } from '../../model/patch.ts';
import type { Reminder, ReminderFields } from '../../model/types.ts';
import { openReminders, type ReminderScope } from '../collections/scope.ts';
import { changesRule, requireChange } from '../items/edits.ts';
import { lostEndWarning, removesOccurrences, requireMayRemoveOccurrences } from '../items/rules/compare.ts';
import { createStep } from './create.ts';
import { editedReminder } from './edit.ts';
import { overdueAt } from './filters.ts';
import type { UpdateInput } from './inputs.ts';
import { laterDueNamed, skipSteps, withSkipsFollowing } from './later-occurrence.ts';
import { atOccurrence, isRepeating } from './occurrences.ts';
import { getReminder } from './read.ts';
import { asOwnReminder, type DueReminder, moveFor, movesRepeating, spanNeeded } from './span.ts';
import { dateOf, reminderDeleteStep, reminderUpdateStep, withSubtasks } from './steps.ts';
import { asksNothingElse, asksToReopen, lastCompletion } from './take-back.ts';

/** Makes an occurrence a reminder of its own. It keeps the text that the settings hide, which no such call can change. */
async function setApartStep(scope: ReminderScope, { id }: Reminder, own: ReminderFields): Promise<Step> {
  const { notes, url, location } = (scope.access.details ? undefined : await scope.store.snapshot({ id }))?.item ?? own;
  return createStep(scope, { ...own, notes, url, location });
}

/** The occurrence is made first, so that a failure half way leaves one too many rather than one too few. */
async function detachSteps(
  scope: ReminderScope,
  current: Reminder,
  detached: ReminderFields,
  series: Step,
): Promise<Step[]> {
  scope.context.warn(
    `The moved occurrence of ${quote(current.title)} becomes a reminder of its own, with a new id. The old id is the repeating reminder, at its next date.`,
  );
  return [await setApartStep(scope, current, detached), series];
}

/** Whether the new rules take occurrences away, which only a policy that allows deleting may do. */
function checkRemoval({ context }: ReminderScope, current: Reminder, wanted: Reminder): boolean {
  const start = current.due ?? current.start;
  if (start === undefined || current.isCompleted) return false;
  const removes = removesOccurrences({ ...current, start }, { ...wanted, start: wanted.due ?? start }, context.now);
  if (removes) requireMayRemoveOccurrences(context.policy, 'reminders');
  return removes;
}

interface Edit {
  input: UpdateInput;
  current: Reminder;
  /** The reminder, or its occurrence `later`, with the call's changes. */
  edited: Reminder;
  later?: Moment;
}

/** The reminder comes first, so that a failure half way leaves the occurrence twice, and not nowhere. */
async function takeBackSteps(scope: ReminderScope, current: DueReminder, input: UpdateInput): Promise<Step[]> {
  const found = await lastCompletion(scope, current, input);
  const { warn } = scope.context;
  if (!found) {
    warn(
      `There is no completion to take back: ${quote(current.title)} is open and due ${dateOf(current)}, and its list has no completed copy of the occurrence before that. If it was renamed or rescheduled since, read with completed: true, and reopen the copy by its own id.`,
    );
    return [reminderUpdateStep(scope, current, current)];
  }
  const { copy, reopened } = found;
  warn(
    `This takes back the completion of the occurrence due ${dateOf(copy)}, and deletes its completed copy. The same call again would take back the one before.`,
  );
  const [reopen, discard] = [reminderUpdateStep(scope, current, reopened), await reminderDeleteStep(scope, copy)];
  return [
    {
      ...reopen,
      irreversible: await scope.checkWrite(current, reopened),
      apply: async (): Promise<Applied> => ({ ...(await reopen.apply()), summary: 'Took back the completion.' }),
    },
    {
      ...discard,
      label: `the completed copy of ${discard.label}`,
      apply: async (): Promise<Applied> => ({ ...(await discard.apply()), records: [] }),
    },
  ];
}

function isSetApart({ current, edited, later }: Edit): boolean {
  return later !== undefined && Object.keys(patchBetween(atOccurrence(current, later), edited)).length > 0;
}

/** A later occurrence that changes becomes a reminder of its own. `skipSteps` then takes its date out of the schedule. */
async function laterOccurrenceSteps(scope: ReminderScope, edit: Edit): Promise<Step[]> {
  const { current, edited } = edit;
  if (!isSetApart(edit)) return [reminderUpdateStep(scope, current, current)];
  scope.context.warn(
    `That occurrence of ${quote(current.title)} becomes a reminder of its own, with a new id. The repeating reminder skips its date.`,
  );
  return [await setApartStep(scope, current, asOwnReminder(current, edited))];
}

/** Whether the call changes the occurrence now due, and must leave the later ones alone. Completing it does that anyway. */
function changesThisAlone({ input, current, edited }: Edit): boolean {
  const changed = Object.keys(patchBetween(current, edited)).filter(
    (name) => name !== 'isCompleted' && name !== 'completedAt',
  );
  const isOpenSeries = isRepeating(current) && !current.isCompleted && current.due !== undefined;
  return isOpenSeries && input.occurrenceDate !== undefined && input.span !== 'all-occurrences' && changed.length > 0;
}

async function updateSteps(scope: ReminderScope, edit: Edit, named: string[]): Promise<Step[]> {
  const { input, current, edited, later } = edit;
  if (asksToReopen(current, input)) {
    if (asksNothingElse(input)) return takeBackSteps(scope, current, input);
    scope.context.warn(
      `${quote(current.title)} is open already. To take back its last completion, give completed: false in a call of its own.`,
    );
  }
  const isAlone = later !== undefined || changesThisAlone(edit);
  const isMove = movesRepeating(current, edited);
  if (changesRule(input) && (isAlone || (isMove && input.span === 'this-occurrence')))
    throw invalidInput(
      isAlone ? 'occurrenceDate' : 'span',
      `${isAlone ? 'one occurrence' : '"this-occurrence"'} keeps the schedule, so it cannot go with a change of recurrence.`,
    );
  if (later !== undefined) return laterOccurrenceSteps(scope, edit);
  const { wanted, detached } =
    isAlone || (isMove && input.span && !changesRule(input))
      ? moveFor(scope, current as DueReminder, edited as DueReminder, input)
      : { wanted: changesRule(input) ? withSkipsFollowing(current, edited, input) : edited };
  const lostEnd = lostEndWarning(current.rules, wanted.rules);
  if (lostEnd) scope.context.warn(lostEnd);
  const removes = changesRule(input) && checkRemoval(scope, current, wanted);
  const step = { ...reminderUpdateStep(scope, current, wanted), irreversible: await scope.checkWrite(current, wanted) };
  if (removes) step.label += ', deleting the occurrences that its new rule lacks';
  if (detached) return detachSteps(scope, current, detached, step);
  const spreads = wanted.collectionId !== current.collectionId || wanted.isCompleted !== current.isCompleted;
  return [spreads ? withSubtasks(scope, step, current, named) : step];
}

/** Neither `shift` nor a bare date says outright where the reminder ends up. */
function warnIfStillOverdue({ context }: ReminderScope, edits: Edit[]): void {
  const isOverdue = overdueAt(context.now);
  const { length } = edits.filter(
    ({ input, current, edited }) => (input.shift ?? input.dueDate) && isOverdue(current) && isOverdue(edited),
  );
  if (length > 0) context.warn(`Still overdue after the move: ${length} of ${edits.length}. See each dueDate.`);
}

/** One reminder with no due date must not stop a shift of many. It still gets the call's other changes. */
function isPassedOver(current: Reminder, { shift, dueDate }: UpdateInput, inputs: UpdateInput[]): boolean {
  if (inputs.length === 1 || !shift || dueDate || current.due !== undefined) return false;
  // A shift that is no length is still an error.
  parseShift(shift);
  return true;
}

export async function planUpdate(inputs: UpdateInput[], context: Context): Promise<Plan> {
  const scope = await openReminders(context);
  const undated: Reminder[] = [];
  const all = await planEach(inputs, async (asked): Promise<Edit> => {
    requireChange(asked, ['id', 'span', 'occurrenceDate']);
    const current = await getReminder(scope, asked.id, asked.flagged !== undefined || asked.clear?.includes('flagged'));
    if (isPassedOver(current, asked, inputs)) undated.push(current);
    const input = undated.includes(current) ? { ...asked, shift: undefined } : asked;
    const takesBack = asksToReopen(current, input) && asksNothingElse(input);
    const later = takesBack ? undefined : await laterDueNamed(scope, current, input);
    return {
      input,
      current,
      later,
      edited: await editedReminder(scope, later === undefined ? current : atOccurrence(current, later), input),
    };
  });
  if (undated.length > 0)
    context.warn(
      `Not shifted, having no due date: ${namesText(undated.map(({ title }) => quote(title)))}. Give dueDate to date one.`,
    );
  const isIdle = ({ current, edited }: Edit): boolean =>
    undated.includes(current) && Object.keys(patchBetween(current, edited)).length === 0;
  const edits = all.filter((edit) => !isIdle(edit));
  const unclear = edits.filter(
    ({ input, current, edited }) =>
      movesRepeating(current, edited) && !input.span && !input.occurrenceDate && !changesRule(input),
  );
  if (unclear.length > 0) throw spanNeeded(unclear.map(({ current }) => scope.label(current)));
  warnIfStillOverdue(scope, edits);
  const named = edits.map(({ current }) => current.id);
  const steps = await planEach(all, async (edit) => (isIdle(edit) ? [] : updateSteps(scope, edit, named)));
  return {
    store: scope.store.name,
    steps: [
      ...steps.flat(),
      ...skipSteps(
        scope,
        edits.filter((edit) => isSetApart(edit)),
      ),
    ],
  };
}
