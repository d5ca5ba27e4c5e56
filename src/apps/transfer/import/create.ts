/** Making new items: one step for each item of the file, so that one undo takes them all back. */
import { AppError, quote, toAppError } from '../../../core/errors.ts';
import type { Applied, Step } from '../../../core/gate/plan.ts';
import type { Moment } from '../../../core/time/moment.ts';
import { PartlySaved } from '../../../stores/errors.ts';
import type { ImportMark } from '../../../stores/import-record.ts';
import type { Destination } from './importer.ts';
import type { IncomingItem } from './incoming.ts';
import { setMark } from './marks.ts';

export interface PendingItem {
  incoming: IncomingItem;
  sharesCommit?: boolean;
  /** Tells `made` of each item as soon as it exists, with the occurrence that it stands for, if any. */
  run(made: (id: string, slot?: Moment) => void): Promise<void>;
}

/** The error codes that refuse one item, and need not stop the rest. */
export const REFUSALS = ['unsupported', 'limit_exceeded', 'invalid_input'];

export function refusalNote({ message }: AppError): string {
  return `Left out. ${message.replace(' Nothing was written.', '')} This concerns`;
}

/** Without `mayFail`, a refusal stops the import. */
export function importStep(
  { scope, target, report }: Destination,
  { incoming, sharesCommit, run }: PendingItem,
  markFor: (slot?: Moment) => ImportMark,
  mayFail: boolean,
): Step {
  const { title, shown } = incoming;
  const record = { title, [scope.nouns.collection]: target.title, ...shown };
  return {
    verb: 'create',
    label: `${scope.nouns.item} ${quote(title)} in ${quote(target.title)}`,
    after: record,
    sharesCommit,
    touches: [],
    async apply(): Promise<Applied> {
      const ids: string[] = [];
      let failure: AppError | undefined;
      try {
        await run((id, slot) => {
          ids.push(id);
          setMark(scope, id, markFor(slot));
        });
      } catch (error) {
        if (error instanceof PartlySaved) ids.push(error.item.id);
        failure = toAppError(error);
      }
      if (failure && ids.length === 0) {
        if (!mayFail || !REFUSALS.includes(failure.code)) throw failure;
        report.note(refusalNote(failure), title);
        return { records: [{ ...record, outcome: 'failed' }] };
      }
      const created = [...new Set(ids)].map((id) => ({ recorder: scope.itemRecorder, ref: { id } }));
      return { records: [{ id: ids[0], ...record }], created, failure };
    },
  };
}

const BATCH_SIZE = 100;

interface Creator<Fields, Made> {
  store: {
    create(fields: Fields): Promise<Made>;
    createMany?(all: Fields[]): Promise<(Made | AppError)[]>;
  };
  checkWrite(before: undefined, after: NoInfer<Fields>): Promise<unknown>;
}

/** Creates simple items in batches. The first item of a batch commits it, and the rest read its results. */
export function batchedCreations<Fields, Made extends { id: string }>(
  scope: Creator<Fields, Made>,
  wanted: { incoming: IncomingItem; fields: Fields }[],
  check: (incoming: IncomingItem, asked: Fields, saved: Made) => void,
): PendingItem[] {
  const { store } = scope;
  const createMany = wanted.length > 1 && store.createMany?.bind(store);
  let results: (Made | AppError)[] = [];
  const create = async (fields: Fields, index: number): Promise<Made> => {
    if (!createMany) return scope.checkWrite(undefined, fields).then(() => store.create(fields));
    if (index % BATCH_SIZE === 0)
      results = await createMany(wanted.slice(index, index + BATCH_SIZE).map((each) => each.fields));
    const result = results[index % BATCH_SIZE];
    // The rest of its batch exists, so whatever is wrong with this item must not stop their steps.
    if (result === undefined || result instanceof AppError)
      throw new AppError('unsupported', result?.message ?? 'The store did not save the item.');
    return result;
  };
  return wanted.map(({ incoming, fields }, index) => ({
    incoming,
    sharesCommit: Boolean(createMany) && index % BATCH_SIZE > 0,
    async run(made): Promise<void> {
      const saved = await create(fields, index);
      made(saved.id);
      check(incoming, fields, saved);
    },
  }));
}
