import { type Allowlist, allowedBy, sameName } from '../core/names.ts';
import { fieldsWhere } from './fields.ts';
import type { Collection } from './types.ts';

/**
 * What a store may return, fixed when it is opened. Collections outside the allowlist, and their items,
 * behave in every method as if they did not exist.
 */
export interface Access {
  allowlist: Allowlist;
  /** Whether notes, URL, location and place may be seen. */
  details: boolean;
  /** Whether attendees, the organiser, and creation and modification dates may be seen. */
  people: boolean;
}

const SHOWN = {
  never: new Set<string>(fieldsWhere(({ hiddenAs }) => hiddenAs === 'never')),
  detail: new Set<string>(fieldsWhere(({ hiddenAs }) => hiddenAs === 'detail')),
  people: new Set<string>(fieldsWhere(({ hiddenAs }) => hiddenAs === 'people')),
};

/** The item without the fields that the policy hides. A field that the table does not know is hidden too. */
export function withoutHidden<Item extends object>(item: Item, { details, people }: Access): Item {
  if (details && people) return item;
  const shown: Partial<Item> = {};
  for (const name in item) {
    if (SHOWN.never.has(name) || (details && SHOWN.detail.has(name)) || (people && SHOWN.people.has(name)))
      shown[name] = item[name];
  }
  return shown as Item;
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
