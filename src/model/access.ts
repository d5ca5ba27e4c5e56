import { type Allowlist, allowedBy, sameName } from '../core/names.ts';
import type { Access } from '../stores/store.ts';
import type { Collection } from './types.ts';

const DETAILS = ['notes', 'url', 'location', 'place', 'nativeTags'];
const PEOPLE = ['attendees', 'organizer', 'createdAt', 'modifiedAt'];

/** The item without the fields that the policy hides. */
export function withoutHidden<Item extends object>(item: Item, access: Access): Item {
  if (access.details && access.people) return item;
  const shown = { ...item };
  for (const name of [...(access.details ? [] : DETAILS), ...(access.people ? [] : PEOPLE)]) {
    Reflect.deleteProperty(shown, name);
  }
  return shown;
}

export function visibleCollections(
  all: Collection[],
  allowlist: Allowlist,
): { visible: Collection[]; hiddenCount: number } {
  const allowed = allowedBy(allowlist, all);
  const hidden = all.filter((collection) => !allowed.includes(collection));
  const visible = allowed.map((collection) =>
    hidden.some(({ title }) => sameName(title, collection.title)) ? { ...collection, shadowsHidden: true } : collection,
  );
  return { visible, hiddenCount: hidden.length };
}
