/** The lists, or the calendars, that a backend's collections make under an allowlist. */
import { AppError, notFound, quote } from '../../core/errors.ts';
import { type Allowlist, allowedBy } from '../../core/names.ts';
import type { ItemType } from '../../ical/items/item.ts';
import { visibleCollections } from '../../model/access.ts';
import type { Collection } from '../../model/types.ts';
import type { Backend } from './backend.ts';
import type { Catalog } from './catalog.ts';

interface Allowed {
  visible: Collection[];
  hiddenCount: number;
  all: Collection[];
  /** Visible ids: `undeclared` have no declared type, and `foreign` are declared for the other type only. */
  undeclared: string[];
  foreign: string[];
}

export class Collections<Summary> {
  private readonly backend: Backend;
  private readonly type: ItemType;
  private readonly allowlist: Allowlist;
  private readonly catalog: Catalog<Summary>;

  constructor(backend: Backend, type: ItemType, allowlist: Allowlist, catalog: Catalog<Summary>) {
    this.backend = backend;
    this.type = type;
    this.allowlist = allowlist;
    this.catalog = catalog;
  }

  /** The collections that may be read, found without reading any item. Some may turn out to be of the other type. */
  async allowed(): Promise<Allowed> {
    const listed = await this.backend.listCollections();
    const own = listed.filter(({ types }) => types?.includes(this.type) ?? true);
    const all = own.map(({ collection }) => collection);
    const { visible, hiddenCount } = visibleCollections(all, this.allowlist);
    const everything = this.backend.enforcesTypes ? [] : listed.map(({ collection }) => collection);
    const foreign = allowedBy(this.allowlist, everything).filter((collection) => !all.includes(collection));
    const readable = [...visible, ...foreign];
    const ids = readable.map(({ id }) => id);
    this.catalog.keepOnly(ids);
    this.backend.keepOnly?.(ids);
    const undeclared = own.flatMap(({ types, collection: { id } }) => (!types && ids.includes(id) ? id : []));
    return { visible: readable, hiddenCount, all, undeclared, foreign: foreign.map(({ id }) => id) };
  }

  /** A folder counts as a list or calendar if it is declared as one, or if it holds items of that type. */
  async list(): Promise<{ visible: Collection[]; hiddenCount: number }> {
    const { visible, hiddenCount, all, undeclared, foreign } = await this.allowed();
    await this.catalog.refresh([...undeclared, ...foreign]);
    const isOurs = ({ id }: Collection): boolean => {
      if (foreign.includes(id)) return this.catalog.of(id).ours.size > 0;
      if (!undeclared.includes(id)) return true;
      const { ours, others } = this.catalog.of(id);
      return ours.size > 0 || others.size === 0;
    };
    // The default does not depend on the allowlist: if it is hidden, there is none. It is never someone else's.
    const first = all.find((collection) => collection.writable && !collection.sharedBy && isOurs(collection));
    const described = visible.filter(isOurs).map(
      (collection): Collection => ({
        ...collection,
        ...(collection.id === first?.id && { isDefault: true }),
        ...(this.type === 'VEVENT' && { availabilities: ['busy', 'free', 'tentative', 'unavailable'] }),
      }),
    );
    return { visible: described, hiddenCount };
  }

  async get(id: string): Promise<Collection> {
    const collection = (await this.list()).visible.find((candidate) => candidate.id === id);
    if (!collection) throw notFound(this.type === 'VTODO' ? 'List' : 'Calendar', id);
    return collection;
  }

  async writable(id: string): Promise<Collection> {
    return mustBeWritable(await this.get(id));
  }

  /** Finds a collection even outside the allowlist, to report a write that has been made. */
  async afterWrite(id: string): Promise<Collection> {
    const visible = (await this.list()).visible.find((candidate) => candidate.id === id);
    return visible ?? (await this.allowed()).all.find((candidate) => candidate.id === id) ?? this.get(id);
  }

  /** Deletes an emptied collection, unless it is also a collection of the other type. */
  async retire(id: string): Promise<void> {
    const other = this.type === 'VTODO' ? 'VEVENT' : 'VTODO';
    const declared = (await this.backend.listCollections()).find(({ collection }) => collection.id === id)?.types;
    await this.backend.setTypes?.(id, declared?.includes(other) || this.catalog.of(id).others.size > 0 ? [other] : []);
  }

  /** Call this before an item leaves, so that a mixed folder stays a list or calendar after its last item. */
  async keepType(id: string): Promise<void> {
    const { entries, others } = this.catalog.of(id);
    if (entries.size > 1) return;
    const { undeclared, foreign } = await this.allowed();
    if (foreign.includes(id) || (others.size > 0 && undeclared.includes(id))) {
      await this.backend.setTypes?.(id, ['VEVENT', 'VTODO']);
    }
  }
}

export function mustBeWritable(collection: Collection): Collection {
  if (collection.writable) return collection;
  throw new AppError('read_only', `${quote(collection.title)} is read-only. Use another, or make it writable.`);
}
