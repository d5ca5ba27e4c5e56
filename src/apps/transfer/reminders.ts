/** To-dos in .ics files. */

import { AppError } from '../../core/errors.ts';
import type { Plan } from '../../core/gate/plan.ts';
import type { ReadResult, ResultRecord } from '../../core/results/envelope.ts';
import { formatOptional } from '../../core/time/moment.ts';
import type { Context } from '../../core/tools/definition.ts';
import { compact, doubtsAbout } from '../../ical/items/fields.ts';
import { readToDo, toReminder } from '../../ical/reminders/read.ts';
import { isWithinDay } from '../../ical/time/rule.ts';
import { reminderItem } from '../../ical/transfer/from-model.ts';
import type { Collection, ReminderFields } from '../../model/types.ts';
import { reminderRecord } from '../reminders/index.ts';
import { openReminders, type ReminderScope, viewOf } from '../shared/scope.ts';
import { continuedExport, exportResult, fileOf, uidMaker } from './export.ts';
import { ALREADY_THERE, type ImportWrite, type IncomingItem, planImport } from './import.ts';
import type { ReminderExportInput, ReminderImportInput } from './inputs.ts';
import { dropUnsupported, duplicateKey, duplicateMatcher, noteUnsaved } from './losses.ts';
import type { ImportReport } from './report.ts';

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
  return duplicateKey(title, due, isCompleted);
}

function fieldsOf({ item, title }: IncomingItem, collectionId: string, report: ImportReport): ReminderFields {
  const toDo = readToDo(item);
  const { id, externalId, createdAt, modifiedAt, ...fields } = toReminder(toDo, { id: '', collectionId });
  if (!fields.rules || (toDo.due && !toDo.rules.some(isWithinDay))) return fields;
  report.note('This store repeats a reminder only from a due date, and at most daily', title);
  return compact({ ...fields, rules: undefined });
}

async function throughModel(
  scope: ReminderScope,
  target: Collection,
  incomingItems: IncomingItem[],
  report: ImportReport,
): Promise<ImportWrite[]> {
  const { rows } = await scope.store.find({ collectionId: target.id, includeCompleted: true });
  const isThere = duplicateMatcher(rows.filter(({ collectionId }) => collectionId === target.id).map(reminderKey));
  const recordOf = (fields: ReminderFields): ResultRecord =>
    reminderRecord(scope.redact(fields), target.title, viewOf(scope, true));
  const writes: ImportWrite[] = [];
  for (const incoming of incomingItems) {
    const { fit, tell } = dropUnsupported<ReminderFields>(scope, NEEDS, incoming);
    const fields = fit(fieldsOf(incoming, target.id, report));
    if (isThere(reminderKey(fields))) {
      report.note(ALREADY_THERE, incoming.title);
      continue;
    }
    tell(report);
    const run: ImportWrite['run'] = async (made) => {
      await scope.checkWrite(undefined, fields);
      const reminder = await scope.store.create(fields);
      made(reminder.id);
      noteUnsaved(recordOf(fields), recordOf(reminder), incoming, report);
    };
    writes.push({ incoming, run });
  }
  return writes;
}

export async function planReminderImport([input]: ReminderImportInput[], context: Context): Promise<Plan> {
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
    throughModel: (incomingItems, report) => throughModel(scope, target, incomingItems, report),
  });
}

export async function exportReminders(input: ReminderExportInput, context: Context): Promise<ReadResult> {
  const scope = await openReminders(context);
  const part = continuedExport(input);
  if (part) return { store: scope.store.name, ...part };
  const collectionId = input.filterList && scope.named(input.filterList).id;
  const { rows, warnings } = await scope.store.find({ collectionId, includeCompleted: true });
  warnings.forEach(context.warn);
  const ids = scope
    .onlyVisible(rows)
    .flatMap((row) => (!collectionId || row.collectionId === collectionId ? row.id : []));
  const file = await fileOf(scope, ids, input.detail, async () => {
    const reminders = scope.onlyVisible(await scope.store.get(ids.toSorted()));
    if (reminders.some(({ isRecurring, rules }) => isRecurring && !rules)) {
      context.warn('This store does not tell by what rule a reminder repeats, so the file has no such rules.');
    }
    const uidOf = uidMaker();
    return reminders.map((reminder) => reminderItem(reminder, uidOf(reminder)));
  });
  return exportResult(scope, file, input);
}
