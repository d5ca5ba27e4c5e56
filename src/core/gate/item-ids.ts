/** Replaces the short ids in a call with store ids, the only kind that handlers, plans and the journal know. */
import { AppError, escaped, quote } from '../errors.ts';
import { isShortId, shortId, storeIdsOf } from '../short-id.ts';
import type { Arguments } from '../tools/arguments.ts';
import type { Context, ItemIds } from '../tools/definition.ts';
import { willRead } from './write-call.ts';

/** A short id that another process gave out is found by shortening every id that the caller may see. */
async function learnIds(ids: string[], itemIds: ItemIds, context: Context): Promise<void> {
  const unknown = new Set(ids.filter((id) => storeIdsOf(id).length === 0));
  if (unknown.size === 0) return;
  for await (const batch of await itemIds.list({ ...context, warn() {} })) {
    for (const storeId of batch) unknown.delete(shortId(storeId));
    if (unknown.size === 0) return;
  }
}

/** An unknown short id is passed on as it is, and the handler reports it as not found. */
function storeIdOf(id: string): string {
  const candidates = storeIdsOf(id);
  if (candidates.length <= 1) return candidates[0] ?? id;
  throw new AppError(
    'ambiguous',
    `The id ${quote(id)} fits more than one item. Give the storeId of the one that is meant: ${candidates.map((each) => JSON.stringify(each)).join(' or ')}.`,
  );
}

export async function withStoreIds<Result>(
  inputs: Arguments[],
  itemIds: ItemIds | undefined,
  context: Context,
  handle: (inputs: Arguments[]) => Promise<Result>,
): Promise<Result> {
  const ids = inputs.flatMap((input) => itemIds?.arguments.map((name) => input[name]).filter(isShortId) ?? []);
  if (!itemIds) return handle(inputs);
  await learnIds(ids, itemIds, context);
  const resolved = inputs.map((input) => {
    const copy = { ...input };
    for (const name of itemIds.arguments) if (isShortId(input[name])) copy[name] = storeIdOf(input[name]);
    return copy;
  });
  const named = resolved.flatMap((input) => itemIds.arguments.map((name) => input[name]));
  willRead(named.flatMap((id) => (typeof id === 'string' ? { id } : [])));
  return handle(resolved).catch((error) => {
    if (!(error instanceof AppError)) throw error;
    // The error shows the short id, so that a deleted or hidden item reads like one that never existed.
    const asGiven = (message: string, id: string): string => message.replaceAll(escaped(storeIdOf(id)), id);
    error.message = ids.reduce(asGiven, error.message);
    throw error;
  });
}
