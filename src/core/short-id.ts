/**
 * The id that callers see for a reminder or an event. It is a hash of the store's id, so every process gives the same
 * one.
 */
import { hash } from 'node:crypto';

const LENGTH = 10;
const SHORT_ID = new RegExp(`^[a-z]{${LENGTH}}$`);

const shortIds = new Map<string, string>();
const storeIds = new Map<string, string[]>();
const handedOut = new Set<string>();

/** Letters cost fewer tokens than a mix with digits, and ten of them hold 47 bits. */
export function lettersFor(storeId: string): string {
  let rest = Number.parseInt(hash('sha256', storeId).slice(0, 13), 16);
  let letters = '';
  for (; letters.length < LENGTH; rest = Math.floor(rest / 26)) letters += String.fromCharCode(97 + (rest % 26));
  return letters;
}

/** Gives a store id's short form, and notes the pair. An id that is short already stays as it is. */
export function learnId(storeId: string): string {
  if (storeId.length <= LENGTH) return storeId;
  let id = shortIds.get(storeId);
  if (id === undefined) {
    id = lettersFor(storeId);
    shortIds.set(storeId, id);
    storeIds.set(id, [...(storeIds.get(id) ?? []), storeId]);
  }
  return id;
}

/** As `learnId`, for an id that the caller is about to be shown. A second call changes nothing. */
export function shortId(storeId: string): string {
  if (storeId.length > LENGTH) handedOut.add(storeId);
  return learnId(storeId);
}

/** The store ids that `shortId` has been given since this was last called. */
export function takeHandedOutIds(): string[] {
  const taken = [...handedOut];
  handedOut.clear();
  return taken;
}

export function isShortId(value: unknown): value is string {
  return typeof value === 'string' && SHORT_ID.test(value);
}

/** The store ids that this process has shortened to `id`. */
export function storeIdsOf(id: string): string[] {
  return storeIds.get(id) ?? [];
}
