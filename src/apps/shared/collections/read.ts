import { invalidInput, notFound } from '../../../core/errors.ts';
import { fold } from '../../../core/names.ts';
import type { ReadResult } from '../../../core/results/envelope.ts';
import { pageOf } from '../../../core/results/page.ts';
import { parseWindow } from '../../../core/time/parse.ts';
import { LIMITS } from '../../../core/tools/arguments.ts';
import type { Context } from '../../../core/tools/definition.ts';
import type { Collection } from '../../../model/types.ts';
import { findEvents, inAccount } from '../../calendar/read.ts';
import { openEvents, openReminders, type Scope } from '../scope.ts';
import type { DeleteInput, ReadInput } from './inputs.ts';
import { collectionRecord } from './record.ts';

export function findCollection(scope: Scope, { id, name }: DeleteInput): Collection {
  if (id === undefined) {
    if (name === undefined) throw invalidInput('name', 'is required, or else id.');
    return scope.named(name);
  }
  const collection = scope.collection(id);
  if (!collection) throw notFound(scope.nouns.Collection, id);
  if (name !== undefined && name !== id && fold(name) !== fold(collection.title)) {
    throw invalidInput('name', `is not the name of that id. Give one of the two; newName renames.`);
  }
  return collection;
}

async function listed(scope: Scope, input: ReadInput, counts?: Map<string, number>): Promise<ReadResult> {
  const named = input.id || input.name ? [findCollection(scope, input)] : inAccount(scope, input.filterAccount);
  const page = await pageOf({
    input,
    defaultLimit: LIMITS.items,
    maxLimit: LIMITS.items,
    rows: named.filter(({ id }) => !counts || counts.has(id)),
    keyOf: ({ title, id }) => [fold(title.slice(0, 40)), id],
    present: (rows) => rows.map((row) => ({ ...collectionRecord(row, scope.app), eventCount: counts?.get(row.id) })),
  });
  return { store: scope.store.name, ...page };
}

export async function readLists(input: ReadInput, context: Context): Promise<ReadResult> {
  return listed(await openReminders(context), input);
}

export async function readCalendars(input: ReadInput, context: Context): Promise<ReadResult> {
  const window = input.startDate || input.endDate ? await parseWindow(input, context) : undefined;
  const scope = await openEvents(context);
  if (!window) return listed(scope, input);
  const counts = new Map<string, number>();
  for (const { collectionId } of await findEvents(scope, window))
    counts.set(collectionId, (counts.get(collectionId) ?? 0) + 1);
  return { ...(await listed(scope, input, counts)), window: window.shown };
}
