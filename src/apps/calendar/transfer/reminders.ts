/** To-dos in .ics files. Only the command line offers this. */
import { AppError } from '../../../core/errors.ts';
import type { Plan } from '../../../core/gate/plan.ts';
import type { ReadResult, ResultRecord } from '../../../core/results/envelope.ts';
import { formatOptional } from '../../../core/time/moment.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { compact, doubtsAbout } from '../../../stores/ical/items/fields.ts';
import { withLibraries } from '../../../stores/ical/libraries.ts';
import { readToDo, toReminder } from '../../../stores/ical/reminders/read.ts';
import { isWithinDay } from '../../../stores/ical/time/rule.ts';
import { reminderItem } from '../../../stores/ical/transfer/from-model.ts';
import type { Collection, ReminderFields } from '../../../stores/model.ts';
import { reminderRecord } from '../../reminders/record.ts';
import { openReminders, type ReminderScope, viewOf } from '../../shared/scope.ts';
import { exportResult, fileOf, uidMaker } from './export.ts';
import { ALREADY_THERE, type Arrival, planImport, type Write } from './import.ts';
import { claimer, fitter, keyOf, noteUnsaved } from './losses.ts';
import type { Report } from './report.ts';

const NEEDS = {
  alarms: 'alarms',
  isFlagged: 'flags',
  location: 'reminderLocation',
  url: 'reminderUrl',
  start: 'reminderStart',
  rules: 'reminderRules',
  timeZone: 'zones',
} as const;

function reminderKey({ title, due, isCompleted }: Pick<ReminderFields, 'title' | 'due' | 'isCompleted'>): string {
  return keyOf(title, due, isCompleted);
}

function fieldsOf({ item, title }: Arrival, collectionId: string, report: Report): ReminderFields {
  const toDo = readToDo(item);
  const { id, externalId, createdAt, modifiedAt, ...fields } = toReminder(toDo, { id: '', collectionId });
  if (!fields.rules || (toDo.due && !toDo.rules.some(isWithinDay))) return fields;
  report.note('This store repeats a reminder only from a due date, and at most daily', title);
  return compact({ ...fields, rules: undefined });
}

async function throughModel(
  scope: ReminderScope,
  target: Collection,
  arrivals: Arrival[],
  report: Report,
): Promise<Write[]> {
  const { rows } = await scope.store.find({ collectionId: target.id, includeCompleted: true });
  const isThere = claimer(rows.filter(({ collectionId }) => collectionId === target.id).map(reminderKey));
  const recordOf = (fields: ReminderFields): ResultRecord =>
    reminderRecord(scope.redact(fields), target.title, viewOf(scope, true));
  const writes: Write[] = [];
  for (const arrival of arrivals) {
    const { fit, tell } = fitter<ReminderFields>(scope, NEEDS, arrival);
    const fields = fit(await withLibraries(() => fieldsOf(arrival, target.id, report)));
    if (isThere(reminderKey(fields))) {
      report.note(ALREADY_THERE, arrival.title);
      continue;
    }
    tell(report);
    const run: Write['run'] = async (made) => {
      await scope.rehearse(undefined, fields);
      const reminder = await scope.store.create(fields);
      made(reminder.id);
      noteUnsaved(recordOf(fields), recordOf(reminder), arrival, report);
    };
    writes.push({ arrival, run });
  }
  return writes;
}

export async function planReminderImport(
  [input]: { ics: string; targetList?: string }[],
  context: Context,
): Promise<Plan> {
  if (!input) throw new AppError('invalid_input', 'There is nothing to import.');
  const scope = await openReminders(context);
  if (!input.targetList) await scope.learnDefault();
  const target = scope.target(input.targetList);
  return planImport(input.ics, {
    type: 'VTODO',
    scope,
    target,
    check(item) {
      const { due, start, rules } = readToDo(item);
      return { shown: { dueDate: formatOptional(due?.moment) }, doubts: doubtsAbout([due, start], rules) };
    },
    throughModel: (arrivals, report) => throughModel(scope, target, arrivals, report),
  });
}

export async function exportReminders(
  input: { filterList?: string; detail?: boolean },
  context: Context,
): Promise<ReadResult> {
  const scope = await openReminders(context);
  const collectionId = input.filterList && scope.named(input.filterList).id;
  const { rows, warnings } = await scope.store.find({ collectionId, includeCompleted: true });
  warnings.forEach(context.warn);
  const ids = scope.admit(rows).flatMap((row) => (!collectionId || row.collectionId === collectionId ? row.id : []));
  const file = await fileOf(scope, ids, input.detail, async () => {
    const reminders = scope.admit(await scope.store.get(ids.toSorted()));
    if (reminders.some(({ isRecurring, rules }) => isRecurring && !rules)) {
      context.warn('This store does not tell by what rule a reminder repeats, so the file has no such rules.');
    }
    return withLibraries(() => {
      const uidOf = uidMaker();
      return reminders.map((reminder) => reminderItem(reminder, uidOf(reminder)));
    });
  });
  return exportResult(scope, file, {});
}
