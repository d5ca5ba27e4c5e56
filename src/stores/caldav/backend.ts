/** A CalDAV account. Every write is conditional, and is read back, because servers rewrite what they store. */

import { AppError, quote } from '../../core/errors.ts';
import { isOutcomeUnknown } from '../../core/gate/apply/apply.ts';
import { type Bytes, unfold } from '../../ical/format/line.ts';
import { Unreadable } from '../../ical/format/unreadable.ts';
import { type ItemType, newUid } from '../../ical/items/item.ts';
import type { Patch } from '../../model/patch.ts';
import type { CollectionFields } from '../../model/types.ts';
import type { Backend, BackendCollection, Resource, ResourceAddress, ResourceChange } from '../ical-base/backend.ts';
import type { Cache } from './cache.ts';
import { Calendars } from './calendars.ts';
import { changedOnServer, preconditionOf, readAfterWrite, resolveDoubt, succeeded, writeFailure } from './dav.ts';
import { type StoredResource, urlOf } from './download.ts';
import type { DavConnection, DavRequest, HttpReply } from './http.ts';
import type { DavCalendar } from './listing.ts';
import { Mirror } from './mirror.ts';
import { outgoing, withEnds } from './outgoing.ts';

/** What servers that lack MOVE answer. */
const NO_MOVE = [403, 405, 501, 502];

function resourceOf({ collectionId, name }: ResourceAddress, item: StoredResource | undefined): Resource | undefined {
  if (item?.failure) throw new Unreadable(item.failure);
  return item?.bytes === undefined ? undefined : { collectionId, name, bytes: item.bytes, version: item.etag };
}

function condition(expected: Resource | undefined): Record<string, string> {
  if (!expected) return { 'If-None-Match': '*' };
  if (expected.version) return { 'If-Match': expected.version };
  throw new AppError('unsupported', 'The CalDAV server gives no ETag, so a write could overwrite a newer change.');
}

/** Looks only for the lines that a write added and removed, as servers reorder and refold what they store. */
function showsWrite(stored: Bytes, sent: Bytes, former: Bytes): boolean {
  const linesOf = (bytes: Bytes): Set<string> => new Set(unfold(bytes).split(/\r?\n/));
  const [now, wanted, before] = [linesOf(stored), linesOf(sent), linesOf(former)];
  const changed = [...wanted, ...before].filter((line) => wanted.has(line) !== before.has(line));
  return changed.every((line) => now.has(line) === wanted.has(line));
}

export abstract class CalDavBackend implements Backend {
  readonly name = 'caldav';
  readonly enforcesTypes = true;
  readonly retiresNames = true;
  readonly #connection: DavConnection;
  protected readonly calendars: Calendars;
  readonly #cache?: Cache;
  readonly #mirrors = new Map<string, Mirror>();
  #kept?: string;

  constructor(connection: DavConnection, cache?: Cache) {
    this.#connection = connection;
    this.calendars = new Calendars(connection);
    this.#cache = cache;
  }

  expire(): void {
    this.calendars.expire();
  }

  keepOnly(ids: string[]): void {
    if (this.#kept === ids.join()) return;
    this.#kept = ids.join();
    for (const id of this.#mirrors.keys()) if (!ids.includes(id)) this.#mirrors.delete(id);
    this.#cache?.keepOnly(ids);
  }

  listCollections(): Promise<BackendCollection[]> {
    return this.calendars.all();
  }

  createCollection(type: ItemType, fields: CollectionFields): Promise<string> {
    return this.calendars.create(type, fields);
  }

  updateCollection(id: string, patch: Patch<Omit<CollectionFields, 'account'>>): Promise<void> {
    return this.calendars.update(id, patch);
  }

  async deleteCollection(id: string, names: Set<string>): Promise<void> {
    this.expire();
    const calendar = await this.calendars.get(id);
    if (!calendar.collection.sharedBy) {
      if ([...(await this.#items(id)).keys()].some((name) => !names.has(name))) {
        throw new AppError(
          'conflict',
          `${quote(calendar.collection.title)} was not deleted: on the server it also holds other items, such as events beside reminders. Delete its items one by one instead.`,
        );
      }
      await this.beforeDeleting(calendar, names);
    }
    return this.calendars.delete(id);
  }

  /** The last chance to deal with the resources of a calendar that is about to go. */
  protected abstract beforeDeleting(calendar: DavCalendar, names: Set<string>): Promise<void>;

  async changes(id: string): Promise<ResourceChange[]> {
    const calendar = await this.calendars.get(id);
    return calendar.collection.isUnreadable ? [] : this.#mirror(id).changes(calendar);
  }

  forget(id: string): void {
    this.#mirrors.get(id)?.reportAll();
  }

  async read(address: ResourceAddress): Promise<Resource | undefined> {
    return resourceOf(address, (await this.#items(address.collectionId)).get(address.name));
  }

  async freeName(id: string, name: string): Promise<string> {
    const isFree = /^\w[\w.+-]{0,150}\.ics$/.test(name) && !(await this.#items(id)).has(name);
    return isFree ? name : `${newUid()}.ics`;
  }

  async put(address: ResourceAddress, bytes: Bytes, expected?: Resource): Promise<Resource> {
    if (expected?.bytes === bytes) return expected;
    return this.#written(address, await this.#upload(address, bytes, expected));
  }

  /** A write that sends no message. Only Cyrus knows the header. */
  protected async putSilently(expected: Resource, bytes: Bytes): Promise<Resource> {
    return this.#written(expected, await this.#upload(expected, bytes, expected, { 'Scheduling-Enabled': 'F' }));
  }

  async remove(expected: Resource): Promise<void> {
    const answer = await this.#send(expected, { method: 'DELETE', headers: condition(expected) });
    const reply = await resolveDoubt(answer, async () => !(await this.#fetch(expected)));
    if (!succeeded(reply)) throw reply.status === 404 ? changedOnServer() : writeFailure(reply);
    if (!(await readAfterWrite(() => this.#fetch(expected)))) return;
    throw new AppError('not_saved', 'The server accepted the delete, but the item is still there.');
  }

  async move(expected: Resource, to: ResourceAddress): Promise<Resource> {
    // Some servers ignore If-Match on a MOVE.
    if ((await this.#fetch(expected))?.version !== expected.version) throw changedOnServer();
    const { href } = urlOf((await this.calendars.get(to.collectionId)).url, to.name);
    const headers = { ...condition(expected), Destination: href, Overwrite: 'F' };
    const answer = await this.#send(expected, { method: 'MOVE', headers });
    const reply = await resolveDoubt(answer, async () => (await this.#fetch(to)) !== undefined);
    if (NO_MOVE.includes(reply.status)) return this.#moveByCopy(expected, to, reply);
    const moved = await this.#written(to, reply);
    await this.#mirror(expected.collectionId).remove(expected.name);
    return moved;
  }

  async close(): Promise<void> {
    for (const mirror of this.#mirrors.values()) mirror.save();
  }

  async #moveByCopy(expected: Resource, to: ResourceAddress, refusal: HttpReply): Promise<Resource> {
    if (/^ATTENDEE/im.test(expected.bytes) && this.calendars.account?.scheduler) {
      throw new AppError(
        'unsupported',
        `The server cannot move this item (HTTP ${refusal.status}), and making it anew would cancel its invitations. Move it in your calendar app.`,
      );
    }
    const reply = await this.#upload(to, expected.bytes);
    if (reply.status === 409 || reply.status === 412 || /uid|unique/.test(preconditionOf(reply) ?? '')) {
      // iCloud does not keep one UID in two calendars, so there the original must go first.
      await this.remove(expected);
      return this.#orTakeBack(this.put(to, expected.bytes), () => this.put(expected, expected.bytes));
    }
    const copy = await this.#written(to, reply);
    await this.#orTakeBack(this.remove(expected), () => this.remove(copy));
    return copy;
  }

  /** Awaits the second half of a move, and takes back the first half if the second surely failed. */
  async #orTakeBack<Result>(work: Promise<Result>, takeBack: () => Promise<unknown>): Promise<Result> {
    try {
      return await work;
    } catch (error) {
      if (error instanceof AppError && !isOutcomeUnknown(error)) await readAfterWrite(takeBack);
      throw error;
    }
  }

  async #upload(address: ResourceAddress, bytes: Bytes, expected?: Resource, more = {}): Promise<HttpReply> {
    const headers = { ...condition(expected), ...more, 'Content-Type': 'text/calendar; charset=utf-8' };
    const send = async (text: Bytes): Promise<HttpReply> =>
      resolveDoubt(
        await this.#send(address, { method: 'PUT', headers, body: Buffer.from(text, 'latin1') }),
        async () => {
          const stored = await this.#fetch(address);
          if (stored?.version === expected?.version) return false;
          return (stored && (!expected || showsWrite(stored.bytes, text, expected.bytes))) || undefined;
        },
      );
    const text = outgoing(bytes);
    const reply = await send(text);
    // iCloud answers 404 to an event that has no DTEND.
    const completed = reply.status === 404 ? withEnds(text) : text;
    return completed === text ? reply : send(completed);
  }

  async #written(address: ResourceAddress, reply: HttpReply): Promise<Resource> {
    if (!succeeded(reply)) throw writeFailure(reply);
    const resource = await readAfterWrite(() => this.#fetch(address));
    if (resource) return resource;
    throw new AppError('outcome_unknown', 'The server accepted the write, but does not show the item. Read again.');
  }

  async #send({ collectionId, name }: ResourceAddress, request: Omit<DavRequest, 'url'>): Promise<HttpReply> {
    return this.#connection.send({ ...request, url: urlOf((await this.calendars.get(collectionId)).url, name) });
  }

  async #fetch(address: ResourceAddress): Promise<Resource | undefined> {
    const { collectionId: id, name } = address;
    return resourceOf(address, await this.#mirror(id).fetch(await this.calendars.get(id), name));
  }

  async #items(id: string): Promise<ReadonlyMap<string, StoredResource>> {
    return this.#mirror(id).current(await this.calendars.get(id));
  }

  #mirror(id: string): Mirror {
    const mirror = this.#mirrors.get(id) ?? new Mirror(this.#connection, id, this.#cache);
    this.#mirrors.set(id, mirror);
    return mirror;
  }
}
