/** The account's calendars: what each holds, whose it is, and which is the default. */

import { hasCode } from '../../core/errors.ts';
import { isICloud, mayReach } from '../../core/settings/caldav.ts';
import { DAY } from '../../core/time/zone.ts';
import { type ItemType, shortHash } from '../../ical/items/item.ts';
import { shownTitle } from '../../model/placeholders.ts';
import type { Collection } from '../../model/types.ts';
import type { BackendCollection } from '../ical-base/backend.ts';
import { ADDRESSES, type DavAccount, DEFAULT_CALENDAR } from './account.ts';
import { asFolder, type DavResponse, isOfType, multistatus, pathOf, propfind, propHrefs, propText } from './dav.ts';
import { BadReply, type DavConnection } from './http.ts';
import { childrenOf } from './xml.ts';

export interface DavCalendar extends BackendCollection {
  url: URL;
  /** Changes when the calendar's contents do. Some servers have no tag. */
  tag?: string;
  hasSyncToken: boolean;
  /** The server delivers invitations here. */
  isServerDefault: boolean;
}

/** The prefix in the path of every collection that this program creates. */
export const OUR_PREFIX = 'mcp-';

const TYPES: ItemType[] = ['VEVENT', 'VTODO'];
const WRITING = ['d:all', 'd:write', 'd:write-content', 'd:bind'];
const PROPERTIES = [
  ...['d:resourcetype', 'd:displayname', 'd:owner', 'd:current-user-privilege-set', 'd:sync-token', 's:getctag'],
  ...[
    'c:supported-calendar-component-set',
    'c:min-date-time',
    DEFAULT_CALENDAR,
    'a:calendar-color',
    'a:calendar-order',
  ],
];

/** A subscription is unreadable: the server keeps only the feed's address, and we never fetch a stored URL. */
const SUBSCRIBED = {
  accountType: 'subscribed',
  feed: 'subscription',
  writable: false,
  immutable: true,
  isUnreadable: true,
} as const;

/** A calendar's id, made from its whole path so that two accounts on one server share no id. */
export function calendarId(url: URL): string {
  return shortHash(pathOf(url), 12);
}

/** Open-Xchange gives the start of the window that it lists as its earliest date. Other servers give 1970 or before. */
function listsOnlyAWindow(member: DavResponse): boolean {
  const year = /^\d{4}/.exec(propText(member, 'c:min-date-time') ?? '')?.[0];
  return year !== undefined && Date.parse(year) > 366 * DAY;
}

function toCalendar(member: DavResponse, more: Partial<Collection>, isServerDefault: boolean): DavCalendar {
  const { url, props } = member;
  const components = childrenOf(props.get('c:supported-calendar-component-set'), 'c:comp');
  const declared = components.map(({ attributes }) => attributes.name?.value);
  const rights = props.get('d:current-user-privilege-set')?.children.flatMap(({ children }) => children);
  const color = /^#[0-9A-F]{6}/.exec(propText(member, 'a:calendar-color')?.toUpperCase() ?? '')?.[0];
  const token = propText(member, 'd:sync-token');
  const isSubscribed = isOfType(member, 's:subscribed');
  return {
    url: asFolder(url),
    tag: token ?? propText(member, 's:getctag'),
    hasSyncToken: token !== undefined,
    isServerDefault,
    types: isSubscribed ? ['VEVENT'] : TYPES.filter((type) => declared.length === 0 || declared.includes(type)),
    collection: {
      id: calendarId(url),
      title: shownTitle(props.get('d:displayname')?.text ?? '') || (pathOf(url).split('/').at(-1) ?? ''),
      ...(color && { color }),
      accountType: 'calDAV',
      writable: rights?.some(({ name }) => WRITING.includes(name)) ?? true,
      ...(listsOnlyAWindow(member) && { hasUnlistedItems: true }),
      ...more,
      ...(isSubscribed && SUBSCRIBED),
    },
  };
}

/** A property's addresses, or none if the server does not tell this user. */
async function hrefsAt(connection: DavConnection, url: URL, name: string): Promise<string[]> {
  const reply = await propfind(connection, url, 0, name).catch((error) => {
    if (!hasCode(error, 'permission_denied')) throw error;
  });
  return reply?.status === 207 ? propHrefs(multistatus(connection, reply).members[0], name) : [];
}

/** The addresses of the collection's owner if that is someone else, which may be none. Undefined for the account's own. */
async function otherOwner(
  connection: DavConnection,
  { principal, addresses, sharers }: DavAccount,
  member: DavResponse,
): Promise<string[] | undefined> {
  const [href = principal.href] = propHrefs(member, 'd:owner');
  const owner = URL.canParse(href, member.url.href) ? new URL(href, member.url) : principal;
  const ifMarked = isOfType(member, 's:shared') ? [] : undefined;
  if (pathOf(owner) === pathOf(principal)) return ifMarked;
  const theirs =
    sharers.get(owner.href) ?? (mayReach(connection.root, owner) ? await hrefsAt(connection, owner, ADDRESSES) : []);
  sharers.set(owner.href, theirs);
  // One person can have several principal URLs.
  return theirs.some((address) => addresses.includes(address)) ? ifMarked : theirs;
}

async function membersOf(connection: DavConnection, { homes, isSingle }: DavAccount): Promise<DavResponse[]> {
  const members: DavResponse[] = [];
  for (const home of homes) {
    const listed = multistatus(connection, await propfind(connection, home, isSingle ? 0 : 1, ...PROPERTIES));
    if (listed.members.length === 0) throw new BadReply('lists nothing, not even the account itself');
    members.push(...listed.members);
  }
  return members;
}

/** Lists the account's default first, then the user's order. A calendar that we made never becomes the default. */
export async function listCalendars(connection: DavConnection, account: DavAccount): Promise<DavCalendar[]> {
  const { defaultSource, principal } = account;
  const [members, asked] = await Promise.all([
    membersOf(connection, account),
    defaultSource ? hrefsAt(connection, defaultSource, DEFAULT_CALENDAR) : [],
  ]);
  const listed = members.flatMap((member) => propHrefs(member, DEFAULT_CALENDAR));
  // A server that names the default in its listings need not be asked again.
  if (listed.length > 0) account.defaultSource = undefined;
  const defaults = [...asked, ...listed].map((href) => pathOf(connection.resolve(href, principal)));
  const isDefault = ({ url }: DavResponse): boolean => defaults.includes(pathOf(url));
  const rank = (member: DavResponse): number =>
    isDefault(member) ? Number.MIN_SAFE_INTEGER : Number.parseInt(propText(member, 'a:calendar-order') ?? '', 10) || 0;
  const isOurs = (member: DavResponse): number =>
    Number(member.url.pathname.includes(`/${OUR_PREFIX}`) && !isDefault(member));
  const sorted = members
    .filter((member) => isOfType(member, 'c:calendar') || isOfType(member, 's:subscribed'))
    .sort((a, b) => isOurs(a) - isOurs(b) || rank(a) - rank(b) || (a.url.pathname < b.url.pathname ? -1 : 1));

  const name = isICloud(connection.root) ? 'iCloud' : connection.root.hostname;
  const calendars: DavCalendar[] = [];
  for (const member of sorted) {
    const sharedBy = await otherOwner(connection, account, member);
    const home = members.find(({ url }) => pathOf(url) === pathOf(new URL('..', asFolder(member.url))));
    // In the user's own home a shared calendar is only a link. Anywhere else, a delete would destroy the owner's calendar.
    const isOriginal = sharedBy && (!home || (await otherOwner(connection, account, home)));
    const sharing = { ...(sharedBy && { sharedBy }), ...(isOriginal && { immutable: true }) };
    calendars.push(toCalendar(member, { account: name, ...sharing }, isDefault(member)));
  }
  return calendars;
}
