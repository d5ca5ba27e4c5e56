import { differingFields } from '../../core/digest.ts';
import { notFound } from '../../core/errors.ts';
import { copyOf, remove } from '../../ical/format/component.ts';
import type { Identity } from '../../ical/items/fields.ts';
import { type IcalItem, serializeForSave, withoutOtherItems } from '../../ical/items/item.ts';
import { unshownByName } from '../../ical/items/unshown.ts';
import type { Access } from '../../model/access.ts';
import type { SavedText, Verbatim } from '../verbatim.ts';
import { type Catalog, passesForId } from './catalog.ts';
import type { Collections } from './collections.ts';
import type { ItemRepository, Located } from './item-repository.ts';

interface Parts<Summary> {
  access: Access;
  catalog: Catalog<Summary>;
  collections: Collections<Summary>;
  items: ItemRepository<Summary>;
  /** An item's content, in a form that can be compared. */
  contentOf(item: IcalItem): object;
}

/** The fields, and the properties outside the model, that differ between the given item and the saved one. */
function lostFrom(given: IcalItem, saved: IcalItem | undefined, contentOf: (item: IcalItem) => object): string[] {
  if (!saved) return differingFields(contentOf(given), {});
  const properties = differingFields(unshownByName(given.components), unshownByName(saved.components));
  const rest = (item: IcalItem): object => {
    const components = item.components.map(copyOf);
    for (const component of components) remove(component, ...properties);
    return contentOf({ ...item, components });
  };
  return [...differingFields(rest(given), rest(saved)), ...properties];
}

export function verbatimOf<Summary>(parts: Parts<Summary>): Verbatim {
  const { access, catalog, collections, items, contentOf } = parts;
  const compared = (item: IcalItem, bytes: string, { id, uid, resource }: Located): SavedText => ({
    id,
    lost: resource.bytes === bytes ? [] : lostFrom(item, items.peek(uid, resource), contentOf),
  });
  return {
    async uids() {
      const ids = (await collections.allowed()).visible.map(({ id }) => id);
      await catalog.refresh(ids);
      const places = new Map<string, Identity[]>();
      for (const id of ids) {
        for (const entry of [...catalog.of(id).entries.values()].flat())
          places.set(entry.uid, [...(places.get(entry.uid) ?? []), entry]);
      }
      return places;
    },

    passesForId,

    async add(collectionId, item) {
      const { uid } = item;
      const bytes = serializeForSave(item.document);
      const name = items.nameForReturning(/^[\w.+-]+$/.test(uid) ? `${uid}.ics` : '');
      return compared(item, bytes, await items.add(collectionId, { uid, name, bytes }));
    },

    async revise(id, change) {
      const [current] = (await items.locate([id])).found;
      if (!current) throw notFound('Item', id);
      const { uid, resource, collectionId } = current;
      await collections.writable(collectionId);
      const stored = items.open(uid, resource);
      const item = change({ ...stored, document: withoutOtherItems(stored) });
      const bytes = serializeForSave(item.document);
      return compared(item, bytes, await items.replace(current, collectionId, { uid, name: resource.name, bytes }));
    },

    async read(ids) {
      const { exported } = await import('../../ical/transfer/exported.ts');
      const found: IcalItem[] = [];
      for (const located of (await items.locate(ids)).found) {
        const item = located && items.peek(located.uid, located.resource);
        // An id has a hash because its UID is shared, or only because that UID could pass for an id.
        if (item) found.push(exported(item, catalog.lookUp(located.uid) ? located.uid : located.id, access));
      }
      return found;
    },
  };
}
