import type { ReadResult } from '../../core/results/envelope.ts';
import type { Context } from '../../core/tools/definition.ts';
import { reminderItem } from '../../ical/transfer/from-model.ts';
import { openReminders } from '../collections/scope.ts';
import { continuedExport, exportResult, fileOf, uidMaker } from './export.ts';
import type { ReminderExportInput } from './inputs.ts';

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
