/** Lists a calendar's resources and fetches them. */
import { type Bytes, toBytes } from '../../ical/format/line.ts';
import { type DavResponse, isOfType, multistatus, pathOf, propfind, propText, readFailure, report } from './dav.ts';
import { BadReply, type DavConnection, type HttpReply } from './http.ts';
import { exceededLimit, TOO_LARGE } from './limits.ts';
import { escapeXml, properties, refuseWebPage, tag, xmlDocument } from './xml.ts';

/** A resource as the server last gave it: its text, or why the text cannot be used. */
export interface StoredResource {
  etag?: string;
  bytes?: Bytes;
  failure?: string;
}

export interface EtagListing {
  /** ETags by resource name. `null` marks a resource that is gone. */
  etags: Map<string, string | undefined | null>;
  /** True if the listing is complete, so that any resource it does not name is gone. */
  isWhole: boolean;
  token?: string;
}

export const BATCH = 200;
const MAX_PAGES = 1_000;

/** Names are kept as the server escapes them, less the escapes that servers disagree on. */
function nameIn(folder: URL, { url }: DavResponse): string | undefined {
  if (pathOf(url) === pathOf(folder) || url.pathname.endsWith('/')) return undefined;
  if (pathOf(new URL('.', url)) !== pathOf(folder)) throw new BadReply('lists an item outside the calendar');
  const last = url.pathname.slice(url.pathname.lastIndexOf('/') + 1);
  return last.replace(/%(2[1bd-e]|3\d|4[0-9a-f]|5[0-9af]|6[1-9a-f]|7[0-9ae])/gi, (code) => unescape(code));
}

export function urlOf(folder: URL, name: string): URL {
  return new URL(`./${name}`, folder);
}

function addEtags(etags: EtagListing['etags'], folder: URL, members: DavResponse[]): void {
  for (const member of members) {
    const name = nameIn(folder, member);
    if (name === undefined || isOfType(member, 'd:collection')) continue;
    etags.set(name, member.status === 404 ? null : propText(member, 'd:getetag'));
  }
}

/** Lists what changed since a sync token (RFC 6578). Returns undefined if the server no longer knows the token. */
export async function listSince(
  connection: DavConnection,
  folder: URL,
  since: string,
): Promise<EtagListing | undefined> {
  const etags: EtagListing['etags'] = new Map();
  for (let page = 0, token = since; page < MAX_PAGES; page++) {
    const query = [tag('d:sync-token', escapeXml(token)), tag('d:sync-level', '1'), properties('d:getetag')];
    const reply = await report(connection, folder, xmlDocument('d:sync-collection', ...query));
    if (reply.status >= 400) return undefined;
    const { members, syncToken } = multistatus(connection, reply);
    addEtags(etags, folder, members);
    if (!members.some(({ status }) => status === 507)) return { etags, isWhole: since === '', token: syncToken };
    if (!syncToken || syncToken === token) return undefined;
    token = syncToken;
  }
  return undefined;
}

export async function listAll(connection: DavConnection, folder: URL): Promise<EtagListing> {
  const { members } = multistatus(connection, await propfind(connection, folder, 1, 'd:getetag', 'd:resourcetype'));
  if (members.length === 0 || members.some(({ status }) => status === 507))
    throw new BadReply('is not a whole listing');
  const etags: EtagListing['etags'] = new Map();
  addEtags(etags, folder, members);
  return { etags, isWhole: true };
}

/** Normalises line ends, which differ between a GET and a reply in XML. */
function stored(text: Bytes, etag: string | undefined): StoredResource {
  const bytes = text.replace(/\r?\n/g, '\r\n');
  const failure = exceededLimit(bytes);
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
  refuseWebPage(reply.body);
  return stored(reply.body.toString('latin1'), reply.headers.get('etag') ?? undefined);
}

/** Returns no members if one huge item, or one character that XML forbids, spoils the batch. */
async function multiget(connection: DavConnection, folder: URL, names: string[]): Promise<DavResponse[]> {
  const hrefs = names.map((name) => tag('d:href', escapeXml(urlOf(folder, name).pathname)));
  const body = xmlDocument('c:calendar-multiget', properties('d:getetag', 'c:calendar-data'), ...hrefs);
  try {
    const reply = await report(connection, folder, body);
    return reply.status === 207 ? multistatus(connection, reply).members : [];
  } catch (error) {
    if (error instanceof BadReply) return [];
    throw error;
  }
}

/** Fetches resources by name. A resource that is gone maps to `undefined`. */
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
