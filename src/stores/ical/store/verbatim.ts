import { differingFields } from '../../../core/digest.ts';
import type { Access, Verbatim } from '../../store.ts';
import { copyOf, remove } from '../format/component.ts';
import { finish, type Item } from '../items/item.ts';
import { unshownIn } from '../items/unshown.ts';
import { withLibraries } from '../libraries.ts';
import type { Catalog } from './catalog.ts';
import type { Collections } from './collections.ts';
import type { ShelvedItems } from './shelved-items.ts';

interface Parts<Summary> {
  access: Access;
  catalog: Catalog<Summary>;
  shelves: Collections<Summary>;
  items: ShelvedItems<Summary>;
  /** All that an item says, to compare by. */
  contentOf(item: Item): object;
}

function propertiesOf({ components }: Item): Record<string, string[]> {
  const byName = new Map<string, string[]>();
  for (const { name, meaning } of components.flatMap(unshownIn))
    byName.set(name, [...(byName.get(name) ?? []), meaning]);
  return Object.fromEntries([...byName].map(([name, meanings]) => [name, meanings.sort()]));
}

/** The fields that differ, and by their own names the properties that the model does not show. */
function lostFrom(given: Item, saved: Item | undefined, contentOf: (item: Item) => object): string[] {
  if (!saved) return differingFields(contentOf(given), {});
  const properties = differingFields(propertiesOf(given), propertiesOf(saved));
  const rest = (item: Item): object => {
    const components = item.components.map(copyOf);
    for (const component of components) remove(component, ...properties);
    return contentOf({ ...item, components });
  };
  return [...differingFields(rest(given), rest(saved)), ...properties];
}

export function verbatimOf<Summary>({ access, catalog, shelves, items, contentOf }: Parts<Summary>): Verbatim {
  return {
    async uids() {
      const ids = (await shelves.allowed()).visible.map(({ id }) => id);
      await catalog.refresh(ids);
      const places = new Map<string, string[]>();
      for (const id of ids) {
        for (const { uid } of [...catalog.of(id).entries.values()].flat())
          places.set(uid, [...(places.get(uid) ?? []), id]);
      }
      return places;
    },

    async add(collectionId, item) {
      await shelves.writable(collectionId);
      const { uid } = item;
      const bytes = await withLibraries(() => finish(item.document));
      const name = /^[\w.+-]+$/.test(uid) ? `${uid}.ics` : '';
      const { id, resource } = await items.add(collectionId, { uid, name, bytes });
      if (resource.bytes === bytes) return { id, lost: [] };
      const saved = items.peek(uid, resource);
      return { id, lost: await withLibraries(() => lostFrom(item, saved, contentOf)) };
    },

    async read(ids) {
      const { exported } = await import('../transfer/exported.ts');
      const found: Item[] = [];
      for (const located of (await items.locate(ids)).found) {
        const item = located && items.peek(located.uid, located.resource);
        if (item) found.push(await withLibraries(() => exported(item, located.id, access)));
      }
      return found;
    },
  };
}
