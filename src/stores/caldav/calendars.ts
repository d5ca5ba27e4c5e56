/** The account's collections, listed once for each call. The listing says which of our copies are current. */

import { AppError, notFound } from '../../core/errors.ts';
import { type ItemType, newUid } from '../../ical/items/item.ts';
import type { Patch } from '../../model/patch.ts';
import type { Collection, CollectionFields } from '../../model/types.ts';
import { type DavAccount, discover } from './account.ts';
import { readAfterWrite, resolveDoubt, succeeded, writeFailure, XML_HEADERS } from './dav.ts';
import type { DavConnection, DavRequest } from './http.ts';
import { calendarId, type DavCalendar, listCalendars, OUR_PREFIX } from './listing.ts';
import { escapeXml, tag, xmlDocument } from './xml.ts';

function propertyChanges({ title, color }: Patch<Omit<CollectionFields, 'account'>>, more = ''): string {
  const name = title === undefined ? '' : tag('d:displayname', escapeXml(title));
  const set = name + (color ? tag('a:calendar-color', `${escapeXml(color)}FF`) : '') + more;
  const removal = color === null ? tag('d:remove', tag('d:prop', '<a:calendar-color/>')) : '';
  return (set && tag('d:set', tag('d:prop', set))) + removal;
}

export class Calendars {
  /** Set by the first listing. */
  account?: DavAccount;
  readonly #connection: DavConnection;
  #listing?: Promise<DavCalendar[]>;

  constructor(connection: DavConnection) {
    this.#connection = connection;
  }

  expire(): void {
    this.#listing = undefined;
  }

  all(): Promise<DavCalendar[]> {
    this.#listing ??= this.#list();
    return this.#listing;
  }

  async get(id: string): Promise<DavCalendar> {
    const calendar = (await this.all()).find(({ collection }) => collection.id === id);
    if (!calendar) throw notFound('Calendar or list', id);
    return calendar;
  }

  async create(type: ItemType, fields: CollectionFields): Promise<string> {
    await this.all();
    const [home] = this.account?.homes ?? [];
    if (!home || this.account?.isSingle) {
      throw new AppError('unsupported', "The store's URL is one calendar. Set it to the account's URL to add another.");
    }
    const url = new URL(`${OUR_PREFIX}${Date.now().toString(36)}${newUid().slice(0, 8)}/`, home);
    const types = tag('c:supported-calendar-component-set', `<c:comp name="${type}"/>`);
    const body = xmlDocument('c:mkcalendar', propertyChanges(fields, types));
    const id = calendarId(url);
    await this.#change(id, { method: 'MKCALENDAR', url, headers: XML_HEADERS, body }, Boolean);
    // Xandikos takes a colour only from a PROPPATCH.
    const { color } = fields;
    if (color && (await readAfterWrite(() => this.get(id))).collection.color !== color)
      await readAfterWrite(() => this.update(id, { color }));
    return id;
  }

  /** A property that the server refuses shows when the result is read back. */
  async update(id: string, patch: Patch<Omit<CollectionFields, 'account'>>): Promise<void> {
    const body = xmlDocument('d:propertyupdate', propertyChanges(patch));
    const shows = (now?: Collection): boolean =>
      Object.entries(patch).every(
        ([name, value]) => value === undefined || now?.[name as keyof typeof patch] === (value ?? undefined),
      );
    await this.#change(id, { method: 'PROPPATCH', url: (await this.get(id)).url, headers: XML_HEADERS, body }, shows);
  }

  async delete(id: string): Promise<void> {
    await this.#change(id, { method: 'DELETE', url: (await this.get(id)).url }, (now) => !now);
  }

  async #change(id: string, request: DavRequest, hasLanded: (now?: Collection) => boolean): Promise<void> {
    const answer = await this.#connection.send(request).finally(() => this.expire());
    const reply = await resolveDoubt(answer, async () =>
      hasLanded((await this.all()).find(({ collection }) => collection.id === id)?.collection),
    );
    if (reply.status === 405) {
      const verb = request.method === 'DELETE' ? 'delete' : request.method === 'MKCALENDAR' ? 'create' : 'change';
      throw new AppError(
        'unsupported',
        `This CalDAV server does not let other programs ${verb} this calendar or list (HTTP 405). Nothing was written. Use the server's own app or web page to ${verb} it.`,
      );
    }
    if (!succeeded(reply)) throw writeFailure(reply);
    await readAfterWrite(() => this.all());
  }

  async #list(): Promise<DavCalendar[]> {
    try {
      this.account ??= await discover(this.#connection);
      return await listCalendars(this.#connection, this.account);
    } catch (error) {
      // The account may have moved to another host.
      this.account = undefined;
      this.expire();
      throw error;
    }
  }
}
