import { onlyInput, type Plan, type Step } from '../../core/gate/plan.ts';
import type { ResultRecord } from '../../core/results/envelope.ts';
import { dayOf, formatOptional } from '../../core/time/moment.ts';
import type { Context } from '../../core/tools/definition.ts';
import { scheduleWarning, withoutUndefined } from '../../ical/items/fields.ts';
import type { IcalItem } from '../../ical/items/item.ts';
import { checkDensity } from '../../ical/items/limits.ts';
import { readToDo, toReminder } from '../../ical/reminders/read.ts';
import { isWithinDay } from '../../ical/time/rule.ts';
import { equivalentRule } from '../../ical/transfer/equivalent-rule.ts';
import { patchBetween } from '../../model/patch.ts';
import type { Reminder, ReminderFields } from '../../model/types.ts';
import { importTracker } from '../../stores/open.ts';
import { openReminders, type ReminderScope, viewOf } from '../collections/scope.ts';
import { planDelete, reminderRecord } from '../reminders/index.ts';
import { LeftOut, requireShown, updateStep } from './import/change.ts';
import { batchedCreations, type PendingItem } from './import/create.ts';
import type { EarlierImport } from './import/earlier.ts';
import type { Destination } from './import/importer.ts';
import type { IncomingItem, ItemReader, NewItem } from './import/incoming.ts';
import { dropUnsupported, duplicateKey, duplicateMatcher, noteUnsaved } from './import/losses.ts';
import { markOf, markPending } from './import/marks.ts';
import { planImport } from './import/plan.ts';
import { ALREADY_THERE, ImportReport } from './import/report.ts';
import { baseOf, changedByFile, mergedAlarms } from './import/revision.ts';
import type { ReminderImportInput } from './inputs.ts';

type ReminderDestination = Destination<ReminderScope>;

const NEEDS = {
  alarms: 'alarms',
  isFlagged: 'flags',
  location: 'reminderLocation',
  url: 'reminderUrl',
  start: 'reminderStart',
  rules: 'reminderRules',
  timeZone: 'zones',
} as const;
const SCHEDULE = ['due', 'start', 'timeZone', 'rules'];

function fieldsIn(item: IcalItem, collectionId = ''): ReminderFields {
  const { id, externalId, createdAt, modifiedAt, ...fields } = toReminder(readToDo(item), { id: '', collectionId });
  return fields;
}

const read: ItemReader = (item) => {
  const toDo = readToDo(item);
  checkDensity(toDo.rules);
  const { due, start, timeZone, rules, alarms, completedAt, ...fields } = fieldsIn(item);
  return {
    shown: { dueDate: formatOptional(due) },
    content: { components: item.components, start: due, schedule: [due, start, timeZone, rules], fields, alarms },
    doubts: scheduleWarning([toDo.due, toDo.start], toDo.rules),
  };
};

/** The fields as a store that knows only the model can hold them. */
function storableFields({ scope, target, report }: ReminderDestination, incoming: IncomingItem): ReminderFields {
  const { rules, ...fields } = fieldsIn(incoming.item, target.id);
  const { due, timeZone } = fields;
  const canRepeat = due !== undefined && !readToDo(incoming.item).rules.some(isWithinDay);
  const equal = canRepeat ? (rules ?? []).flatMap((rule) => equivalentRule(rule, dayOf(due, timeZone)) ?? []) : [];
  if (rules && equal.length < rules.length)
    report.note(
      'The reminder does not repeat, as this store cannot hold its rule or repeat without a due date',
      incoming.title,
    );
  const held = equal.length === rules?.length ? equal : undefined;
  return dropUnsupported(scope, NEEDS, withoutUndefined({ ...fields, rules: held }), incoming, report);
}

function recordOf(scope: ReminderScope, fields: ReminderFields): ResultRecord {
  return reminderRecord(scope.redact(fields), scope.titleOf(fields), viewOf(scope, true));
}

function reminderKey({ title, due, isCompleted }: Pick<ReminderFields, 'title' | 'due' | 'isCompleted'>): string {
  return duplicateKey(title, due, isCompleted);
}

async function createThroughModel(destination: ReminderDestination, all: NewItem[]): Promise<PendingItem[]> {
  const { scope, target, report } = destination;
  const { rows } = await scope.store.find({ collectionId: target.id, includeCompleted: true });
  const isThere = duplicateMatcher(rows.filter(({ collectionId }) => collectionId === target.id).map(reminderKey));
  const wanted = all.flatMap((incoming) => {
    if (!isThere(reminderKey(fieldsIn(incoming.item))))
      return { incoming, fields: storableFields(destination, incoming) };
    report.note(ALREADY_THERE, incoming.title);
    return [];
  });
  return batchedCreations(destination, wanted, (incoming, asked, saved) =>
    noteUnsaved(recordOf(scope, asked), recordOf(scope, saved), incoming, report),
  );
}

/** What the file did not change stays as the user has it. */
async function update(
  destination: ReminderDestination,
  incoming: IncomingItem,
  { members }: EarlierImport<Reminder>,
): Promise<Step[]> {
  const { scope, imports } = destination;
  const writer = { scope, recordOf: (reminder: Reminder) => recordOf(scope, reminder) };
  const given = scope.store.verbatim ? fieldsIn(incoming.item) : storableFields(destination, incoming);
  return members.map(({ item: current, mark }) => {
    const base = baseOf(mark);
    const keepsSchedule = base.schedule === incoming.revision.schedule;
    const names = [...changedByFile(base, incoming.revision), ...(keepsSchedule ? [] : SCHEDULE)];
    requireShown(scope, names);
    const values = new Map(Object.entries(given));
    const alarms = mergedAlarms(incoming.uid, base, current.alarms, given.alarms);
    const wanted = { ...current, ...Object.fromEntries(names.map((name) => [name, values.get(name)])), alarms };
    const patch = patchBetween<ReminderFields>(current, wanted);
    const { id } = current;
    const difference = { before: recordOf(scope, current), after: recordOf(scope, wanted) };
    return updateStep(writer, { current, ref: { id } }, difference, async () => {
      markPending(destination, { item: current, mark }, incoming);
      const saved = Object.keys(patch).length > 0 ? await scope.store.update(id, patch) : { reminder: current };
      imports.set(saved.reminder.id, markOf(incoming, mark));
      return { saved: saved.reminder, madeId: saved.completedCopy?.id };
    });
  });
}

async function deleteReminder({ store, context }: ReminderScope, { id }: Reminder): Promise<Step[]> {
  if ((await store.dependents?.(id))?.length) throw new LeftOut('it has subtasks now, which would be deleted with it');
  return (await planDelete([{ id }], context)).steps;
}

export async function planReminderImport(inputs: ReminderImportInput[], context: Context): Promise<Plan> {
  const input = onlyInput(inputs);
  const scope = await openReminders(context);
  if (!input.targetList) await scope.learnDefault();
  const imports = await importTracker(context.settings, 'reminders');
  const destination = { scope, imports, target: scope.target(input.targetList), report: new ImportReport() };
  return planImport<Reminder>(input.ics, {
    ...destination,
    type: 'VTODO',
    isTargetNamed: input.targetList !== undefined,
    read,
    find: (ids) => scope.store.get(ids),
    createThroughModel: (incoming) => createThroughModel(destination, incoming),
    update: (incoming, earlier) => update(destination, incoming, earlier),
    delete: (reminder) => deleteReminder(scope, reminder),
  });
}
