/** Discovery: from the configured URL to the account (RFC 6764 and RFC 4791). */

import { AppError, hasCode } from '../../core/errors.ts';
import { asFolder, isOfType, multistatus, propfind, propHrefs, readFailure } from './dav.ts';
import { BadReply, type DavConnection, type HttpReply, OtherOrigin } from './http.ts';
import { type Scheduler, schedulerOf } from './scheduling/servers.ts';

export interface DavAccount {
  principal: URL;
  /** The folders that hold the account's calendars. */
  homes: URL[];
  /** The configured URL is one calendar, which is then the only home and all that is shown. */
  isSingle: boolean;
  /** The account's addresses as an organiser or attendee, the preferred one first. */
  addresses: string[];
  /** Set if the server sends invitations and updates itself (RFC 6638). */
  scheduler?: Scheduler;
  /** The resource to ask for the default calendar: the inbox, as RFC 6638 has it, or on some servers the principal. */
  defaultSource?: URL;
  /** The addresses of people who share a calendar with the account, by their principal, as far as they have been asked. */
  sharers: Map<string, string[]>;
}

export const DEFAULT_CALENDAR = 'c:schedule-default-calendar-URL';
export const ADDRESSES = 'c:calendar-user-address-set';

type Start = Pick<DavAccount, 'principal' | 'isSingle'>;

function askForPrincipal(connection: DavConnection, url: URL): Promise<HttpReply> {
  return propfind(connection, url, 0, 'd:current-user-principal', 'd:resourcetype');
}

function startFrom(connection: DavConnection, reply: HttpReply): Start {
  const [member] = multistatus(connection, reply).members;
  const [href = reply.url.href] = propHrefs(member, 'd:current-user-principal');
  return { principal: connection.resolve(href, reply.url), isSingle: isOfType(member, 'c:calendar') };
}

/** Whether an address gave an answer that is of no use, so that another address is worth trying. */
function isWrongPlace(error: unknown): error is AppError {
  return error instanceof BadReply || error instanceof OtherOrigin || hasCode(error, 'permission_denied');
}

/** The well-known address comes first, because `/` is often a web app with a login or a redirect of its own. */
async function findPrincipal(connection: DavConnection): Promise<Start> {
  const { root } = connection;
  // Only a bare host name is a request to look further. A path that is wrong must not open the whole account.
  if (root.pathname !== '/') return startFrom(connection, await askForPrincipal(connection, root));
  let failure: AppError | undefined;
  for (const url of [new URL('/.well-known/caldav', root), root]) {
    try {
      const reply = await askForPrincipal(connection, url);
      if (reply.status === 207) return startFrom(connection, reply);
      if (url === root) failure ??= readFailure(reply);
    } catch (error) {
      if (!isWrongPlace(error)) throw error;
      if (!failure || failure instanceof BadReply) failure = error;
    }
  }
  throw failure;
}

export async function discover(connection: DavConnection): Promise<DavAccount> {
  const { principal, isSingle } = await findPrincipal(connection);
  const names = ['c:calendar-home-set', ADDRESSES, 'c:schedule-outbox-URL', 'c:schedule-inbox-URL', DEFAULT_CALENDAR];
  const reply = await propfind(connection, principal, 0, ...names);
  const [member] = multistatus(connection, reply).members;
  const urlsIn = (name: string): URL[] => propHrefs(member, name).map((href) => connection.resolve(href, reply.url));
  const homes = (isSingle ? [connection.root] : urlsIn('c:calendar-home-set')).map(asFolder);
  const [home] = homes;
  if (!home) throw new AppError('store_error', "The server has no calendars for this login. Check the store's URL.");

  const announces = ({ headers }: HttpReply): boolean => /calendar-auto-schedule/.test(headers.get('dav') ?? '');
  const hasOutbox = propHrefs(member, 'c:schedule-outbox-URL').length > 0;
  const schedules =
    announces(reply) || (hasOutbox && announces(await connection.send({ method: 'OPTIONS', url: home })));
  const [defaultSource] = propHrefs(member, DEFAULT_CALENDAR).length > 0 ? [principal] : urlsIn('c:schedule-inbox-URL');
  return {
    principal,
    homes,
    isSingle,
    addresses: propHrefs(member, ADDRESSES),
    scheduler: schedules ? schedulerOf(reply) : undefined,
    defaultSource: isSingle ? undefined : defaultSource,
    sharers: new Map(),
  };
}
