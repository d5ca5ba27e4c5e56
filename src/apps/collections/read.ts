import { invalidInput, notFound } from '../../core/errors.ts';
import { findByName, fold } from '../../core/names.ts';
import type { ReadResult } from '../../core/results/envelope.ts';
import { pageOf } from '../../core/results/page.ts';
import { LIMITS } from '../../core/tools/arguments.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { Collection } from '../../model/types.ts';
import type { DeleteInput, ReadInput } from './inputs.ts';
import { collectionRecord } from './record.ts';
import { openReminders, type Scope } from './scope.ts';

export function findCollection(scope: Scope, { id, name }: DeleteInput): Collection {
  if (id === undefined) {
    if (name === undefined) throw invalidInput('name', 'is required, or else id.');
    return scope.named(name);
  }
  const collection = scope.collection(id);
  if (!collection) throw notFound(scope.nouns.Collection, id);
  if (name !== undefined && name !== id && fold(name) !== fold(collection.title)) {
    throw invalidInput('name', 'is not the name of that id. Give one of the two; newName renames.');
  }
  return collection;
}

export async function listCollections(
  scope: Scope,
  input: ReadInput,
  counts?: Map<string, number>,
): Promise<ReadResult> {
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
  return listCollections(await openReminders(context), input);
}

export function inAccount(scope: Scope, name: string | undefined): Collection[] {
  if (name === undefined) return scope.collections;
  const accounts = [...new Set(scope.collections.flatMap(({ account }) => account ?? []))];
  const { id } = findByName(
    accounts.map((title) => ({ id: title, title })),
    name,
    'Account',
  );
  return scope.collections.filter(({ account }) => account === id);
}
