import { type Plan, planEach } from '../../../core/gate/plan.ts';
import type { Context, InGroup } from '../../../core/tools/definition.ts';
import type { Reminder, ReminderFields } from '../../../model/types.ts';
import type { Extras } from '../../../stores/store.ts';
import { openReminders, type ReminderScope } from '../../collections/scope.ts';
import { type Losses, titlesText, warnOfLosses } from '../../items/copies/losses.ts';
import { type Dated, spacedFrom, warnOfNewWeekdays } from '../../items/copies/spacing.ts';
import { onUsersClock } from '../../items/users-clock.ts';
import { createStep, warnOfDuplicates } from '../create.ts';
import { isPast } from '../filters.ts';
import type { CopyInput } from '../inputs.ts';
import { findLaterDue } from '../later-occurrence.ts';
import { atOccurrence } from '../occurrences.ts';
import { getReminder } from '../read.ts';
import { reminderCopy } from './draft.ts';

interface Request {
  input: CopyInput & InGroup;
  original: Reminder;
}

interface Copy extends Request, Losses {
  fields: ReminderFields;
  extras?: Extras;
}

/** A repeating reminder is copied with its rule, unless the call names one occurrence of it. */
async function originalOf(scope: ReminderScope, input: CopyInput): Promise<Reminder> {
  const reminder = await getReminder(scope, input.id);
  const later = await findLaterDue(scope, reminder, input);
  const original = later === undefined ? reminder : atOccurrence(reminder, later);
  const span = input.span ?? (input.occurrenceDate ? 'this-occurrence' : 'all-occurrences');
  return onUsersClock(span === 'this-occurrence' ? { ...original, rules: undefined } : original);
}

function datedOf({ original: { due, timeZone } }: Request): Dated[] {
  return due === undefined ? [] : [{ at: due, timeZone }];
}

/** Gives each of a group its own due date. Those that had none get none, unless that is all of them. */
async function withSpacing(requests: Request[], context: Context): Promise<Request[]> {
  const group = requests.filter(({ input }) => input.isInGroup);
  const [first, ...others] = group.flatMap(datedOf);
  const { dueDate: text, timezone } = group[0]?.input ?? {};
  if (!first || !text || group.length < 2) return requests;
  const spacing = await spacedFrom([first, ...others], { argument: 'dueDate', text, timezone }, context);
  return requests.map((request) => {
    const [dueDate] = datedOf(request).map(spacing);
    return request.input.isInGroup ? { ...request, input: { ...request.input, dueDate } } : request;
  });
}

async function warnOfCopies(scope: ReminderScope, copies: Copy[]): Promise<void> {
  const { context, store } = scope;
  warnOfLosses(scope, copies);
  if (!store.extrasOf) {
    const unseen = (await store.structureFault?.())
      ? "Without Reminders' database, flags, tags, subtasks and attachments from the Reminders app cannot be seen"
      : 'This store does not show attachments';
    context.warn(`${unseen}, so none were copied.`);
  }
  const undated = copies.filter(({ input, fields }) => (input.shift || input.isInGroup) && fields.due === undefined);
  if (undated.length > 0) context.warn(`Copied with no due date, like the original: ${titlesText(undated)}.`);
  const overdue = copies.filter(({ fields: { due, isCompleted } }) => !isCompleted && due && isPast(due, context.now));
  if (overdue.length > 0)
    context.warn(
      `Overdue as copied: ${titlesText(overdue)}. A copy keeps its due date unless you give dueDate, shift or clear: ["dueDate"].`,
    );
  const moves = copies.flatMap(({ input, original: { due: from }, fields: { due: to } }) =>
    input.isInGroup && from !== undefined && to !== undefined ? { from, to } : [],
  );
  warnOfNewWeekdays(moves, context);
}

export async function planCopy(inputs: Request['input'][], context: Context): Promise<Plan> {
  const scope = await openReminders(context);
  const named = await planEach(inputs, async (input) => ({ input, original: await originalOf(scope, input) }));
  const ids = new Set(named.map(({ original }) => original.id));
  const copies = await planEach(await withSpacing(named, context), async ({ input, original }): Promise<Copy> => {
    const { fields, lost } = await reminderCopy(scope, original, input, ids);
    const extras = await scope.store.extrasOf?.({ id: original.id });
    return { input, original, fields, extras, title: original.title, lost: [...lost, ...(extras?.lost ?? [])] };
  });
  await warnOfCopies(scope, copies);
  await warnOfDuplicates(
    scope,
    copies.map(({ fields }) => fields),
  );
  const steps = await planEach(copies, ({ fields, extras }) => createStep(scope, fields, extras));
  return { store: scope.store.name, steps };
}
