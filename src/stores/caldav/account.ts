/** Discovery: from the configured URL to the account's calendars (RFC 6764 and RFC 4791). */

import { AppError } from '../../core/errors.ts';
import { isICloud } from '../../core/settings/caldav.ts';
import { type ItemType, shortHash } from '../../ical/items/item.ts';
import { shownTitle } from '../../model/placeholders.ts';
import type { BackendCollection } from '../ical-base/backend.ts';
import { asFolder, type DavResponse, isOfType, multistatus, pathOf, propfind, propHrefs, propText } from './dav.ts';
import { BadReply, type DavConnection, type HttpReply } from './http.ts';
import { childrenOf } from './xml.ts';

export interface DavAccount {
  /** The folders that hold the account's calendars. */
  homes: URL[];
  /** The configured URL is one calendar, which is then the only home and all that is shown. */
  isSingle: boolean;
  /** The account's addresses as an organiser or attendee. */
  addresses: string[];
  /** The server sends invitations and updates itself (RFC 6638). */
  schedules: boolean;
}

export interface DavCalendar extends BackendCollection {
  url: URL;
  /** Changes when the calendar's contents do. Some servers have no tag. */
  tag?: string;
  hasSyncToken: boolean;
}

/** The prefix in the path of every collection that this program creates. */
export const OUR_PREFIX = 'mcp-';

const TYPES: ItemType[] = ['VEVENT', 'VTODO'];
const WRITING = ['d:all', 'd:write', 'd:write-content', 'd:bind'];

/** A subscription is unreadable: the server keeps only the feed's address, and we never fetch a stored URL. */
const SUBSCRIBED = {
  accountType: 'subscribed',
  feed: 'subscription',
  writable: false,
  immutable: true,
  isUnreadable: true,
} as const;

async function principalOf(connection: DavConnection): Promise<{ principal: URL; isSingle: boolean }> {
  const ask = (url: URL): Promise<HttpReply> =>
    propfind(connection, url, 0, 'd:current-user-principal', 'd:resourcetype');
  const { root } = connection;
  let reply = await ask(root);
  // Only a bare host name is a request to look further. A path that is wrong must not open the whole account.
  if (reply.status !== 207 && root.pathname === '/') reply = await ask(new URL('/.well-known/caldav', root));
  const [member] = multistatus(connection, reply).members;
  const [href = reply.url.href] = propHrefs(member, 'd:current-user-principal');
  return { principal: connection.resolve(href, reply.url), isSingle: isOfType(member, 'c:calendar') };
}

export async function discover(connection: DavConnection): Promise<DavAccount> {
  const { principal, isSingle } = await principalOf(connection);
  const names = ['c:calendar-home-set', 'c:calendar-user-address-set', 'c:schedule-outbox-URL'];
  const reply = await propfind(connection, principal, 0, ...names);
  const [member] = multistatus(connection, reply).members;
  const hrefs = isSingle ? [connection.root.href] : propHrefs(member, 'c:calendar-home-set');
  const homes = hrefs.map((href) => asFolder(connection.resolve(href, reply.url)));
  const [home] = homes;
  if (!home) throw new AppError('store_error', "The server has no calendars for this login. Check the store's URL.");

  const announces = ({ headers }: HttpReply): boolean => /calendar-auto-schedule/.test(headers.get('dav') ?? '');
  const hasOutbox = propHrefs(member, 'c:schedule-outbox-URL').length > 0;
  const schedules =
    announces(reply) || (hasOutbox && announces(await connection.send({ method: 'OPTIONS', url: home })));
  return { homes, isSingle, addresses: propHrefs(member, 'c:calendar-user-address-set'), schedules };
}

/** A calendar's id, made from its whole path so that two accounts on one server share no id. */
export function calendarId(url: URL): string {
  return shortHash(pathOf(url), 12);
}

function toCalendar(member: DavResponse, account: string): DavCalendar {
  const { url, props } = member;
  const declared = childrenOf(props.get('c:supported-calendar-component-set'), 'c:comp').map(({ label }) => label);
  const rights = props.get('d:current-user-privilege-set')?.children.flatMap(({ children }) => children);
  const color = /^#[0-9A-F]{6}/.exec(propText(member, 'a:calendar-color')?.toUpperCase() ?? '')?.[0];
  const token = propText(member, 'd:sync-token');
  const isSubscribed = isOfType(member, 's:subscribed');
  return {
    url: asFolder(url),
    tag: token ?? propText(member, 's:getctag'),
    hasSyncToken: token !== undefined,
    types: isSubscribed ? ['VEVENT'] : TYPES.filter((type) => declared.length === 0 || declared.includes(type)),
    collection: {
      id: calendarId(url),
      title: shownTitle(props.get('d:displayname')?.text ?? '') || (pathOf(url).split('/').at(-1) ?? ''),
      ...(color && { color }),
      account,
      accountType: 'calDAV',
      writable: rights?.some(({ name }) => WRITING.includes(name)) ?? true,
      ...(isSubscribed && SUBSCRIBED),
    },
  };
}

const CALENDAR_PROPERTIES = [
  ...['d:resourcetype', 'd:displayname', 'd:current-user-privilege-set', 'd:sync-token', 's:getctag'],
  ...['c:supported-calendar-component-set', 'c:schedule-default-calendar-URL', 'a:calendar-color', 'a:calendar-order'],
];

/** Lists the account's default first, then the user's order. A calendar that we made never becomes the default. */
export async function listCalendars(
  connection: DavConnection,
  { homes, isSingle }: DavAccount,
): Promise<DavCalendar[]> {
  const members: DavResponse[] = [];
  for (const home of homes) {
    const listed = multistatus(connection, await propfind(connection, home, isSingle ? 0 : 1, ...CALENDAR_PROPERTIES));
    if (listed.members.length === 0) throw new BadReply('lists nothing, not even the account itself');
    members.push(...listed.members);
  }
  const defaults = members.flatMap((member) =>
    propHrefs(member, 'c:schedule-default-calendar-URL').map((href) => pathOf(connection.resolve(href, member.url))),
  );
  const rank = (member: DavResponse): number => {
    if (defaults.includes(pathOf(member.url))) return Number.MIN_SAFE_INTEGER;
    return Number.parseInt(propText(member, 'a:calendar-order') ?? '', 10) || 0;
  };
  const isOurs = ({ url }: DavResponse): number =>
    Number(url.pathname.includes(`/${OUR_PREFIX}`) && !defaults.includes(pathOf(url)));
  return members
    .filter((member) => isOfType(member, 'c:calendar') || isOfType(member, 's:subscribed'))
    .sort((a, b) => isOurs(a) - isOurs(b) || rank(a) - rank(b) || (a.url.pathname < b.url.pathname ? -1 : 1))
    .map((member) => toCalendar(member, isICloud(connection.root) ? 'iCloud' : connection.root.hostname));
}
