/** Importing a file's events, or its to-dos: one step for each item, so that one undo takes them all back. */
import { AppError, quote, toAppError } from '../../core/errors.ts';
import type { Applied, Plan, Step } from '../../core/gate/plan.ts';
import type { ResultRecord } from '../../core/results/envelope.ts';
import { reasonOf } from '../../ical/format/unreadable.ts';
import { faultsIn, titleOf } from '../../ical/items/fields.ts';
import { type IcalItem, type ItemType, shortHash } from '../../ical/items/item.ts';
import { readCalendarFile } from '../../ical/transfer/file.ts';
import { silence } from '../../ical/transfer/people.ts';
import { standalone } from '../../ical/transfer/standalone.ts';
import type { Collection } from '../../model/types.ts';
import { PartlySaved } from '../../stores/errors.ts';
import type { Verbatim } from '../../stores/store.ts';
import type { Scope } from '../shared/scope.ts';
import { ImportReport } from './report.ts';

/** One item of the file, checked and ready. */
export interface IncomingItem {
  item: IcalItem;
  title: string;
  /** The fields by which a person would know it. */
  shown: ResultRecord;
}

export interface ImportWrite {
  incoming: IncomingItem;
  /** Tells `made` of each item as soon as it exists. */
  run(made: (id: string) => void): Promise<void>;
}

export interface Importer {
  type: ItemType;
  scope: Scope;
  target: Collection;
  /** Throws for an item that cannot be read. */
  check(item: IcalItem): { shown: ResultRecord; doubts?: string };
  /** For a store that does not keep iCalendar text. It leaves out what is there already. */
  throughModel(incomingItems: IncomingItem[], report: ImportReport): Promise<ImportWrite[]>;
}

export const ALREADY_THERE = 'Already there, so left as it is';
/** A refusal of one item, which need not stop the rest. */
const REFUSALS = ['unsupported', 'limit_exceeded', 'invalid_input'];
const OTHER_TYPE = {
  VEVENT: 'Left out, as to-dos are imported with the command `apple-events-mcp reminders import`',
  VTODO: 'Left out, as events are imported with `apple-events-mcp events import`',
};

async function arrivalsIn(text: string, { type, check }: Importer, report: ImportReport): Promise<IncomingItem[]> {
  const { items, others } = readCalendarFile(text);
  for (const name of others) report.note('Left out, being neither events nor to-dos', name);
  const incomingItems: IncomingItem[] = [];
  const seen = new Set<string>();
  for (const source of items) {
    const title = titleOf(source);
    if (source.type !== type) {
      report.note(OTHER_TYPE[type], title);
      continue;
    }

    try {
      const item = standalone(source);
      const { shown, doubts } = check(item);
      const key = JSON.stringify([title, shown]);
      if (source.madeUp === 'repeated' && seen.has(key)) {
        report.note('Twice in the file, so taken once', title);
        continue;
      }
      seen.add(key);
      for (const doubt of [doubts ?? [], faultsIn(source)].flat())
        report.note(`Check the result, because ${doubt}`, title);
      incomingItems.push({ item, title, shown });
    } catch (error) {
      report.note(`Left out, because ${reasonOf(error)}`, title);
    }
  }
  if (incomingItems.length > 0) return incomingItems;
  const why = report.take().slice(0, 3).join(' ');
  throw new AppError(
    'invalid_input',
    `The text holds no ${type === 'VEVENT' ? 'event' : 'to-do'} that can be imported. ${why}`.trim(),
  );
}

/** An item whose UID another collection has gets one made from it, as ids must differ and servers may insist. */
async function asText(
  incomingItems: IncomingItem[],
  verbatim: Verbatim,
  target: Collection,
  report: ImportReport,
): Promise<ImportWrite[]> {
  const places = await verbatim.uids();
  return incomingItems.flatMap((incoming): ImportWrite[] => {
    const { item, title } = incoming;
    const otherUid = shortHash(`${target.id}/${item.uid}`, 20);
    if ([item.uid, otherUid].some((uid) => places.get(uid)?.includes(target.id))) {
      report.note(ALREADY_THERE, title);
      return [];
    }
    const run: ImportWrite['run'] = async (made) => {
      const copy = places.has(item.uid) ? standalone(item, otherUid) : item;
      const { id, lost } = await verbatim.add(target.id, copy);
      made(id);
      if (lost.length > 0) report.note(`The store did not keep ${lost.join(', ')} as given`, title);
    };
    return [{ incoming, run }];
  });
}

function stepFor(
  { scope, target }: Importer,
  { incoming, run }: ImportWrite,
  report: ImportReport,
  isLast: boolean,
  isOnly: boolean,
): Step {
  const { title, shown } = incoming;
  const record = { title, [scope.nouns.collection]: target.title, ...shown };
  return {
    verb: 'create',
    label: `${scope.nouns.item} ${quote(title)} in ${quote(target.title)}`,
    after: record,
    touches: [],
    async apply(): Promise<Applied> {
      const ids: string[] = [];
      let failure: AppError | undefined;
      try {
        await run((id) => ids.push(id));
      } catch (error) {
        if (error instanceof PartlySaved) ids.push(error.item.id);
        failure = toAppError(error);
      }
      const isRefused = failure !== undefined && ids.length === 0 && !isOnly && REFUSALS.includes(failure.code);
      if (isRefused)
        report.note(`Left out. ${failure?.message.replace(' Nothing was written.', '')} This concerns`, title);
      if (isLast || (failure && !isRefused)) report.tell(scope.context);
      if (isRefused) return { records: [{ ...record, outcome: 'failed' }] };
      if (failure && ids.length === 0) throw failure;
      const created = [...new Set(ids)].map((id) => ({ recorder: scope.itemRecorder, ref: { id } }));
      return { records: [{ id: ids[0], ...record }], created, failure };
    },
  };
}

export async function planImport(text: string, importer: Importer): Promise<Plan> {
  const { scope, target } = importer;
  const { verbatim, name } = scope.store;
  const report = new ImportReport();
  const incomingItems = await arrivalsIn(text, importer, report);
  const found = new Map(incomingItems.map((incoming) => [incoming, silence(incoming.item)]));
  const writes = await (verbatim
    ? asText(incomingItems, verbatim, target, report)
    : importer.throughModel(incomingItems, report));
  for (const { incoming } of writes) {
    const { hadPeople, hadActions } = found.get(incoming) ?? {};
    if (hadPeople) report.note('Imported without attendees or organiser, so that nobody is invited', incoming.title);
    if (hadActions) report.note('Alarms that would send mail or run a program became plain alerts', incoming.title);
  }
  report.tell(scope.context);
  const steps = writes.map((write, index) =>
    stepFor(importer, write, report, index === writes.length - 1, writes.length === 1),
  );
  return { store: name, steps };
}
