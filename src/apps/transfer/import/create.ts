/** Making new items: one step for each item of the file, so that one undo takes them all back. */
import { AppError, quote, toAppError } from '../../../core/errors.ts';
import type { Applied, Step } from '../../../core/gate/plan.ts';
import { PartlySaved } from '../../../stores/errors.ts';
import { type Described, expected } from '../../../stores/track-imports.ts';
import type { Destination } from './importer.ts';
import type { IncomingItem, NewItem } from './incoming.ts';
import { newMark } from './marks.ts';

export interface PendingItem {
  incoming: IncomingItem;
  sharesCommit?: boolean;
  /** Makes and marks the items, and tells `made` of each as soon as it exists. */
  run(made: (id: string) => void): Promise<void>;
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
        await run((id) => ids.push(id));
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
export function batchedCreations<Fields extends Described, Made extends { id: string }>(
  destination: Destination & { scope: Creator<Fields, Made> },
  wanted: { incoming: NewItem; fields: Fields }[],
  check: (incoming: IncomingItem, asked: Fields, saved: Made) => void,
): PendingItem[] {
  const { imports } = destination;
  const scope: Creator<Fields, Made> = destination.scope;
  const { store } = scope;
  const createMany = wanted.length > 1 && store.createMany?.bind(store);
  const marking = <Result extends (Made | AppError)[]>(
    index: number,
    count: number,
    write: (all: Fields[]) => Promise<Result>,
  ): Promise<Result> => {
    const batch = wanted.slice(index, index + count);
    return imports.creating(
      batch.map(({ incoming, fields }) => expected(fields, newMark(destination, incoming))),
      () => write(batch.map(({ fields }) => fields)),
      (all) => all.map((each) => (each instanceof AppError ? undefined : each.id)),
    );
  };
  let results: (Made | AppError)[] = [];
  const create = async (fields: Fields, index: number): Promise<Made> => {
    if (!createMany) {
      await scope.checkWrite(undefined, fields);
      return (await marking(index, 1, async (): Promise<[Made]> => [await store.create(fields)]))[0];
    }
    if (index % BATCH_SIZE === 0) results = await marking(index, BATCH_SIZE, createMany);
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
