/** Our copy of one calendar. It is used only while the server's tag for the calendar shows that it is current. */
import { serialQueue } from '../../core/serial-queue.ts';
import type { ResourceChange } from '../ical-base/backend.ts';
import type { Cache, CachedCalendar } from './cache.ts';
import { BATCH, type EtagListing, fetchBatch, listAll, listSince, type StoredResource } from './download.ts';
import type { DavConnection } from './http.ts';
import type { DavCalendar } from './listing.ts';

export class Mirror {
  readonly #connection: DavConnection;
  readonly #id: string;
  readonly #cache?: Cache;
  readonly #copy: CachedCalendar;
  /** The names that `changes` has yet to report. */
  #unreported: Set<string>;
  /** The entry in a listing of calendars against which the copy was last checked. */
  #checked?: DavCalendar;
  #isSaved = true;
  /** Keeps a slow download from overwriting a newer write. */
  readonly #inTurn = serialQueue();

  constructor(connection: DavConnection, id: string, cache?: Cache) {
    this.#connection = connection;
    this.#id = id;
    this.#cache = cache;
    this.#copy = cache?.load(id) ?? { items: new Map() };
    this.#unreported = new Set(this.#copy.items.keys());
  }

  async changes(calendar: DavCalendar): Promise<ResourceChange[]> {
    const items = await this.current(calendar);
    const names = [...this.#unreported];
    this.#unreported.clear();
    return names.map((name) => ({ name, ...items.get(name) }));
  }

  reportAll(): void {
    this.#unreported = new Set(this.#copy.items.keys());
  }

  current(calendar: DavCalendar): Promise<ReadonlyMap<string, StoredResource>> {
    return this.#inTurn(async () => {
      const isSame = calendar.tag !== undefined && calendar.tag === this.#copy.tag;
      if (this.#checked !== calendar && !isSame) await this.#update(calendar);
      this.#checked = calendar;
      return this.#copy.items;
    });
  }

  /** Fetches one resource from the server, even if the copy holds it. */
  fetch(calendar: DavCalendar, name: string): Promise<StoredResource | undefined> {
    return this.#inTurn(async () => {
      const item = (await fetchBatch(this.#connection, calendar.url, [name])).get(name);
      this.#set(name, item);
      return item;
    });
  }

  remove(name: string): Promise<void> {
    return this.#inTurn(async () => this.#set(name, undefined));
  }

  save(): void {
    if (!this.#isSaved) this.#cache?.save(this.#id, this.#copy);
    this.#isSaved = true;
  }

  #set(name: string, item: StoredResource | undefined): void {
    if (item) this.#copy.items.set(name, item);
    else this.#copy.items.delete(name);
    this.#unreported.add(name);
    // Some servers make the tag from the contents, so that an old one can come back.
    this.#copy.tag = undefined;
    this.#isSaved = false;
  }

  async #list({ url, hasSyncToken }: DavCalendar): Promise<EtagListing> {
    const since = (token: string): Promise<EtagListing | undefined> => listSince(this.#connection, url, token);
    const { token } = this.#copy;
    const synced = hasSyncToken ? (token && (await since(token))) || (await since('')) : undefined;
    return synced ?? listAll(this.#connection, url);
  }

  async #update(calendar: DavCalendar): Promise<void> {
    const { items } = this.#copy;
    const { etags, isWhole, token } = await this.#list(calendar);
    for (const name of items.keys()) if (isWhole && !etags.has(name)) this.#set(name, undefined);
    const wanted: string[] = [];
    for (const [name, etag] of etags) {
      if (etag === null) this.#set(name, undefined);
      else if (etag === undefined || etag !== items.get(name)?.etag) wanted.push(name);
    }
    for (let start = 0; start < wanted.length; start += BATCH) {
      const batch = await fetchBatch(this.#connection, calendar.url, wanted.slice(start, start + BATCH));
      for (const [name, item] of batch)
        this.#set(name, item && { ...item, etag: item.etag ?? etags.get(name) ?? undefined });
    }
    Object.assign(this.#copy, { tag: token ?? calendar.tag, token });
    this.#isSaved = false;
    if (wanted.length >= BATCH) this.save();
  }
}
