/** WebDAV's requests and replies. */
import { AppError, quote, toAppError } from '../../core/errors.ts';
import { BadReply, type DavConnection, type HttpReply, outcomeUnknown, retryAfter, serverBusy } from './http.ts';
import { LISTING_BYTES } from './limits.ts';
import { childOf, childrenOf, parseXml, properties, type XmlElement, xmlDocument } from './xml.ts';

/** One resource in a multistatus reply. */
export interface DavResponse {
  url: URL;
  status: number;
  /** The properties that the server found, by name. */
  props: Map<string, XmlElement>;
}

export const XML_HEADERS = { 'Content-Type': 'application/xml; charset=utf-8' };

function statusOf(parent: XmlElement): number {
  return Number(/\s(\d{3})\b/.exec(childOf(parent, 'd:status')?.text ?? '')?.[1] ?? 200);
}

/** Servers differ in what they escape and in the final slash, so paths are compared in this form. */
export function pathOf(url: URL): string {
  return unescape(url.pathname).replace(/\/+$/, '');
}

export function asFolder(url: URL): URL {
  return url.pathname.endsWith('/') ? url : new URL(`${url.pathname}/`, url);
}

/** The name of the rule that a refusal cites. */
export function preconditionOf({ body }: HttpReply): string | undefined {
  return /<(?:[\w-]+:)?error\b[^>]*>\s*<(?:[\w-]+:)?([a-z-]{1,50})[\s/>]/.exec(body.toString('latin1', 0, 2000))?.[1];
}

/** The server's own words for a refusal, from a WebDAV error. Any other body is not shown, as it may repeat our request. */
function reasonIn(reply: HttpReply): string | undefined {
  try {
    const error = parseXml(reply.body);
    const reason = (childOf(error, 'd:responsedescription') ?? childOf(error, 'sabre:message'))?.text.trim();
    return reason && reply.mayShow(reason) ? reason : undefined;
  } catch (error) {
    if (error instanceof BadReply) return undefined;
    throw error;
  }
}

export function readFailure({ status }: HttpReply): AppError {
  return status === 403
    ? new AppError('permission_denied', 'The CalDAV server refused access (HTTP 403). Check the login and its rights.')
    : new AppError(
        'store_error',
        `The CalDAV server answered HTTP ${status}. Check the store's URL, or try again later.`,
      );
}

export function changedOnServer(): AppError {
  return new AppError(
    'conflict',
    'The item changed on the server at the same moment, so nothing was written. Read it again, then repeat the change.',
  );
}

export function writeFailure(reply: HttpReply): AppError {
  const { status } = reply;
  const cause = [`HTTP ${status}`, preconditionOf(reply) ?? []].flat().join(', ');
  if (status === 412) return changedOnServer();
  if (status === 507) return new AppError('store_error', 'The CalDAV account is full. Nothing was written.');
  if (status === 503) return serverBusy(retryAfter(reply));
  if (status >= 500 && status !== 501) return outcomeUnknown(`The CalDAV server failed (${cause}).`);
  if (status < 400) {
    return new AppError(
      'store_error',
      `The CalDAV server answered a write with a redirect (${cause}), as a sign-in page does. It was not followed, so the write was not made. Check the store's URL.`,
    );
  }
  const reason = reasonIn(reply);
  const why = reason ? ` Its reason: ${quote(reason)}.` : '';
  return new AppError('unsupported', `The CalDAV server refused the write (${cause}).${why} Nothing was written.`);
}

export function succeeded({ status }: HttpReply): boolean {
  return status >= 200 && status < 300;
}

/** Whether a server, or a gateway in front of it, may give this status although the write was made. */
function leavesDoubt({ status }: HttpReply): boolean {
  return status === 303 || (status >= 500 && status !== 501 && status !== 507);
}

/**
 * Turns a doubtful answer into a success if the write is there. `hasLanded` reads back, and returns undefined if it
 * finds neither the old state nor the new one.
 */
export async function resolveDoubt(
  reply: HttpReply,
  hasLanded: () => Promise<boolean | undefined>,
): Promise<HttpReply> {
  if (!leavesDoubt(reply)) return reply;
  const landed = await hasLanded().catch(() => undefined);
  if (landed === undefined)
    throw outcomeUnknown(`The CalDAV server answered HTTP ${reply.status}, and reading back did not show what it did.`);
  return landed ? { ...reply, status: 204 } : reply;
}

export function multistatus(
  connection: DavConnection,
  reply: HttpReply,
): { members: DavResponse[]; syncToken?: string } {
  if (!succeeded(reply)) throw readFailure(reply);
  const root = parseXml(reply.body);
  if (root.name !== 'd:multistatus') throw new BadReply('is not a WebDAV listing');
  const members = childrenOf(root, 'd:response').flatMap((response) => {
    const found = childrenOf(response, 'd:propstat').filter((propstat) => statusOf(propstat) === 200);
    const props = new Map(
      found.flatMap((each) => childOf(each, 'd:prop')?.children ?? []).map((prop) => [prop.name, prop]),
    );
    const status = statusOf(response);
    return childrenOf(response, 'd:href').map(({ text }) => ({
      url: connection.resolve(text.trim(), reply.url),
      status,
      props,
    }));
  });
  return { members, syncToken: childOf(root, 'd:sync-token')?.text.trim() };
}

export function propfind(connection: DavConnection, url: URL, depth: 0 | 1, ...names: string[]): Promise<HttpReply> {
  const body = xmlDocument('d:propfind', properties(...names));
  const headers = { ...XML_HEADERS, Depth: String(depth) };
  return connection.send({ method: 'PROPFIND', url, headers, body, maxBytes: LISTING_BYTES });
}

export function report(connection: DavConnection, url: URL, body: string): Promise<HttpReply> {
  return connection.send({
    method: 'REPORT',
    url,
    headers: { ...XML_HEADERS, Depth: '0' },
    body,
    maxBytes: LISTING_BYTES,
  });
}

export function propText(member: DavResponse | undefined, name: string): string | undefined {
  return member?.props.get(name)?.text.trim() || undefined;
}

/** The property's addresses, beginning with any that the server marks as preferred. */
export function propHrefs(member: DavResponse | undefined, name: string): string[] {
  const isPreferred = ({ attributes }: XmlElement): number =>
    Number(/^(1|true)$/.test(attributes.preferred?.value ?? ''));
  return childrenOf(member?.props.get(name), 'd:href')
    .sort((a, b) => isPreferred(b) - isPreferred(a))
    .flatMap(({ text }) => text.trim() || []);
}

export function isOfType(member: DavResponse | undefined, type: string): boolean {
  return childOf(member?.props.get('d:resourcetype'), type) !== undefined;
}

/** Once the server has taken a write, a failure to read the result must not be reported as a write that failed. */
export async function readAfterWrite<Result>(read: () => Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    throw outcomeUnknown(`The server took the write, but it could not be read back. ${toAppError(error).message}`);
  }
}
