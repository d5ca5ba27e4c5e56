/** Learning what a calendar holds, and fetching it. */
import { type Bytes, toBytes } from '../../ical/format/line.ts';
import { isOfType, type Member, multistatus, pathOf, propfind, propText, readFailure, report } from './dav.ts';
import { BadReply, type DavConnection, type HttpReply } from './http.ts';
import { excessOf, TOO_LARGE } from './limits.ts';
import { escaped, isWebPage, properties, tag, xmlDocument } from './xml.ts';

/** A resource as the server last gave it: its text, or why that cannot be used. */
export interface StoredResource {
  etag?: string;
  bytes?: Bytes;
  failure?: string;
}

export interface Listing {
  /** By name. `null` is a resource that has gone. */
  etags: Map<string, string | undefined | null>;
  /** Whatever it does not name has gone too. */
  isWhole: boolean;
  token?: string;
}

export const BATCH = 200;
const MAX_PAGES = 1_000;

/** Names are kept as the server escapes them, less the escapes that servers disagree on. */
function nameIn(folder: URL, { url }: Member): string | undefined {
  if (pathOf(url) === pathOf(folder) || url.pathname.endsWith('/')) return undefined;
  if (pathOf(new URL('.', url)) !== pathOf(folder)) throw new BadReply('lists an item outside the calendar');
  const last = url.pathname.slice(url.pathname.lastIndexOf('/') + 1);
  return last.replace(/%(2[1bd-e]|3\d|4[0-9a-f]|5[0-9af]|6[1-9a-f]|7[0-9ae])/gi, (code) => unescape(code));
}

export function urlOf(folder: URL, name: string): URL {
  return new URL(`./${name}`, folder);
}

function note(etags: Listing['etags'], folder: URL, members: Member[]): void {
  for (const member of members) {
    const name = nameIn(folder, member);
    if (name === undefined || isOfType(member, 'd:collection')) continue;
    etags.set(name, member.status === 404 ? null : propText(member, 'd:getetag'));
  }
}

/** What changed since a sync token (RFC 6578). Nothing if the server no longer knows the token. */
export async function listSince(connection: DavConnection, folder: URL, since: string): Promise<Listing | undefined> {
  const etags: Listing['etags'] = new Map();
  for (let page = 0, token = since; page < MAX_PAGES; page++) {
    const query = [tag('d:sync-token', escaped(token)), tag('d:sync-level', '1'), properties('d:getetag')];
    const reply = await report(connection, folder, xmlDocument('d:sync-collection', ...query));
    if (reply.status >= 400) return undefined;
    const { members, syncToken } = multistatus(connection, reply);
    note(etags, folder, members);
    if (!members.some(({ status }) => status === 507)) return { etags, isWhole: since === '', token: syncToken };
    if (!syncToken || syncToken === token) return undefined;
    token = syncToken;
  }
  return undefined;
}

export async function listAll(connection: DavConnection, folder: URL): Promise<Listing> {
  const { members } = multistatus(connection, await propfind(connection, folder, 1, 'd:getetag', 'd:resourcetype'));
  if (members.length === 0 || members.some(({ status }) => status === 507))
    throw new BadReply('is not a whole listing');
  const etags: Listing['etags'] = new Map();
  note(etags, folder, members);
  return { etags, isWhole: true };
}

/** XML changes line ends, so they are made the same however the text came. */
function stored(text: Bytes, etag: string | undefined): StoredResource {
  const bytes = text.replace(/\r?\n/g, '\r\n');
  const failure = excessOf(bytes);
  return failure ? { etag, failure } : { etag, bytes };
}

async function fetchOne(connection: DavConnection, url: URL): Promise<StoredResource | undefined> {
  let reply: HttpReply;
  try {
    // Proxies alter the ETag of what they compress.
    reply = await connection.send({ method: 'GET', url, headers: { 'Accept-Encoding': 'identity' } });
  } catch (error) {
    if (error instanceof BadReply) return { failure: TOO_LARGE };
    throw error;
  }
  if (reply.status === 404 || reply.status === 410) return undefined;
  if (reply.status === 403) return { failure: 'the server refused to give it' };
  if (reply.status !== 200) throw readFailure(reply);
  if (isWebPage(reply.body)) throw new BadReply('is a web page, such as a sign-in page or a proxy gives');
  return stored(reply.body.toString('latin1'), reply.headers.get('etag') ?? undefined);
}

/** Gives no members for a batch that one huge item, or one character that XML forbids, has spoilt. */
async function multiget(connection: DavConnection, folder: URL, names: string[]): Promise<Member[]> {
  const hrefs = names.map((name) => tag('d:href', escaped(urlOf(folder, name).pathname)));
  const body = xmlDocument('c:calendar-multiget', properties('d:getetag', 'c:calendar-data'), ...hrefs);
  try {
    const reply = await report(connection, folder, body);
    return reply.status === 207 ? multistatus(connection, reply).members : [];
  } catch (error) {
    if (error instanceof BadReply) return [];
    throw error;
  }
}

/** `undefined` for each that has gone. */
export async function fetchBatch(
  connection: DavConnection,
  folder: URL,
  names: string[],
): Promise<Map<string, StoredResource | undefined>> {
  const found = new Map<string | undefined, StoredResource | undefined>();
  for (const member of await multiget(connection, folder, names)) {
    const text = member.props.get('c:calendar-data')?.text;
    if (text) found.set(nameIn(folder, member), stored(toBytes(text), propText(member, 'd:getetag')));
    else if (member.status === 404) found.set(nameIn(folder, member), undefined);
  }
  const batch = new Map<string, StoredResource | undefined>();
  for (const name of names) {
    batch.set(name, found.has(name) ? found.get(name) : await fetchOne(connection, urlOf(folder, name)));
  }
  return batch;
}
