/** Replaces the short ids in a call with store ids, the only kind that handlers, plans and the journal know. */
import { AppError, escaped, quote } from '../../errors.ts';
import { rememberedIds, rememberIds } from '../../remembered-ids.ts';
import type { Settings } from '../../settings/settings.ts';
import { isShortId, learnId, lettersFor, storeIdsOf, takeHandedOutIds } from '../../short-id.ts';
import type { Arguments } from '../../tools/arguments.ts';
import type { Context, ItemIds } from '../../tools/definition.ts';
import { willRead } from '../apply/write-call.ts';

function remembersIds({ stores }: Settings): boolean {
  return Object.values(stores).some(({ kind }) => kind === 'eventkit');
}

/** Call as each call ends. */
export function rememberHandedOutIds(settings: Settings): void {
  const storeIds = takeHandedOutIds();
  if (storeIds.length > 0 && remembersIds(settings)) rememberIds(settings, storeIds);
}

/** The journal's index has the id of everything that was written, also by a release that remembered no ids. */
async function journalledIds({ settings, policy }: Context): Promise<string[]> {
  const { Journal } = await import('../../journal/journal.ts');
  const { rows } = new Journal(settings.home, policy.historyDays).listing();
  return [...new Set(rows.flatMap(({ mentions = [] }) => mentions.map(([, , id]) => id)))];
}

/** Finds short ids without asking the store. One that fits two store ids is left out, as either may be hidden. */
async function recall(ids: string[], context: Context): Promise<Map<string, string>> {
  if (ids.length === 0 || !remembersIds(context.settings)) return new Map();
  const remembered = rememberedIds(context.settings, ids);
  const isEnough = new Set(remembered.map(lettersFor)).size === ids.length;
  const fitting = new Map(ids.map((id) => [id, new Set<string>()]));
  for (const storeId of isEnough ? remembered : remembered.concat(await journalledIds(context)))
    fitting.get(lettersFor(storeId))?.add(storeId);
  return new Map([...fitting].flatMap(([id, [only, other]]) => (only && !other ? [[id, only]] : [])));
}

/** Shortens the ids that the caller may see until all of `ids` are among them. Gives what it has to say of its reach. */
async function search(ids: string[], itemIds: ItemIds, context: Context): Promise<string[]> {
  const unknown = new Set(ids);
  const remarks: string[] = [];
  if (unknown.size === 0) return remarks;
  for await (const batch of await itemIds.list({ ...context, warn: (text) => void remarks.push(text) })) {
    for (const storeId of batch) unknown.delete(learnId(storeId));
    if (unknown.size === 0) break;
  }
  return remarks;
}

function learntStoreId(id: string): string | undefined {
  const candidates = storeIdsOf(id);
  if (candidates.length <= 1) return candidates[0];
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
  if (!itemIds) return handle(inputs);
  const idsIn = (all: Arguments[]): unknown[] => all.flatMap((input) => itemIds.arguments.map((name) => input[name]));
  const ids = [...new Set(idsIn(inputs).filter(isShortId))];
  const unknown = ids.filter((id) => storeIdsOf(id).length === 0);
  const recalled = await recall(unknown, context);
  const remarks = await search(
    unknown.filter((id) => !recalled.has(id)),
    itemIds,
    context,
  );
  // A short id that is still unknown is passed on as it is, and the handler reports it as not found.
  const storeIdOf = (id: string): string => recalled.get(id) ?? learntStoreId(id) ?? id;
  const resolved = inputs.map((input) => {
    const copy = { ...input };
    for (const name of itemIds.arguments) if (isShortId(input[name])) copy[name] = storeIdOf(input[name]);
    return copy;
  });
  willRead(idsIn(resolved).flatMap((id) => (typeof id === 'string' ? { id } : [])));
  return handle(resolved).catch(async (error) => {
    if (!(error instanceof AppError)) throw error;
    // The error shows the short id, so that a deleted or hidden item reads like one that never existed.
    const asGiven = (message: string, id: string): string => message.replaceAll(escaped(storeIdOf(id)), id);
    error.message = ids.reduce(asGiven, error.message);
    const missing = unknown.find((id) => error.message.includes(`with ID '${id}' not found`));
    // For the same reason, a remembered id whose item is not found is searched for like any other.
    if (missing)
      error.message = [
        error.message,
        ...(recalled.has(missing) ? await search([missing], itemIds, context) : remarks),
      ].join(' ');
    throw error;
  });
}
