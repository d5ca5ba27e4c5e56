/** The links that join an event's call. A link is judged by its parsed host, so a look-alike does not pass. */
import type { CalendarEvent } from '../../../model/types.ts';
import { isAt, unwrapped } from './gateways.ts';
import { SERVICES, type Service } from './services.ts';

type Sources = Pick<CalendarEvent, 'url' | 'location' | 'notes' | 'conferenceUrls'>;

interface MeetingLink {
  url: URL;
  /** The host stands in for a service that is not known. */
  service: Service | string;
  source: keyof Sources;
}

/** People also type a link without its scheme, as in `meet.google.com/abc-defg-hij`. */
const LINK = /(?:(?:https?|zoommtg):\/\/|(?<![^\s(<>"])(?=[a-z\d.-]{1,80}\.[a-z]{2,6}\/))[^\s<>"'\\|\u0080-\uffff]+/gi;
const MOST_SERVICES = 4;
const PASSCODE = /[?&#](?:pwd|p|passcode|password|pw|pin)[=-][^&]/i;

/** The web form of a link that has no scheme, or that of Zoom's app. */
function asWebLink(link: string): string {
  if (!/^zoommtg:/i.test(link)) return /^https?:/i.test(link) ? link : `https://${link}`;
  const [, host, query = ''] = /\/\/([^/]+)\/join\?(.*)/.exec(link) ?? [];
  const { confno, pwd } = Object.fromEntries(new URLSearchParams(query));
  return confno ? `https://${host}/j/${confno}${pwd ? `?pwd=${encodeURIComponent(pwd)}` : ''}` : '';
}

function linksIn(text: string | undefined, source: keyof Sources): MeetingLink[] {
  const found = text?.match(LINK)?.flatMap((links) => links.split(/[,;](?=https?:\/\/)/i));
  return [...new Set(found)].flatMap((written) => {
    // The link may stand in HTML, in Markdown, in brackets or at the end of a sentence.
    const [first = ''] = written.replaceAll('&amp;', '&').split(/\]\(|&(?:nbsp|gt|lt|quot);/, 1);
    const url = unwrapped(asWebLink(first.replace(/(?<![.,;:!?)\]}*])[.,;:!?)\]}*]+$/, '')));
    if (!url) return [];
    const page = url.pathname + url.search + url.hash;
    const known = SERVICES.find(({ domains, meeting }) => isAt(url, domains) && meeting.test(page));
    // The event itself says that a conference link joins its call, so that may be on any host.
    const service = known ?? (source === 'conferenceUrls' && url.hostname);
    return service ? { url, service, source } : [];
  });
}

/** Tells one meeting from another, however its link is spelled: `/j/81234567890` is `/wc/join/81234567890`. */
function meetingOf({ pathname, searchParams }: URL): string {
  return searchParams.get('MTID') ?? /\/(\d{9,})(?:\/|$)/.exec(pathname)?.[1] ?? pathname.replace(/\/$/, '');
}

/**
 * Of one service's links, the first, or else one with a passcode that can take its place. So a link in the location
 * gains its passcode from the notes, but never gives way to another meeting there.
 */
function bestOf(first: MeetingLink, links: MeetingLink[]): string {
  const withPasscode = links.filter(({ service, url }) => service === first.service && PASSCODE.test(url.href));
  const meeting = meetingOf(first.url);
  const best =
    withPasscode.find(({ url }) => meetingOf(url) === meeting) ??
    withPasscode.find(({ source }) => source === first.source);
  return (best ?? first).url.href;
}

/** One link for each service. The service that the location names comes first, and the rest in the order found. */
export function joinUrlsOf({ url, location, conferenceUrls, notes }: Sources): string[] {
  const links = [
    ...linksIn(url, 'url'),
    ...linksIn(location, 'location'),
    ...linksIn(conferenceUrls?.join(' '), 'conferenceUrls'),
    ...linksIn(notes, 'notes'),
  ];
  if (links.length === 0) return [];
  const words = location?.replace(LINK, '').trim() ?? '';
  const linked = new Set(links.flatMap(({ service, source }) => (source === 'location' ? service : [])));
  // Outlook adds "Microsoft Teams Meeting" to a location by itself, so a link there counts for more than a name.
  const rank = ({ service }: MeetingLink): number =>
    linked.has(service) ? 2 : Number(typeof service !== 'string' && service.name?.test(words) === true);
  const firsts = new Map<MeetingLink['service'], MeetingLink>();
  for (const link of links) if (!firsts.has(link.service)) firsts.set(link.service, link);
  const ranked = [...firsts.values()].sort((a, b) => rank(b) - rank(a));
  return ranked.slice(0, MOST_SERVICES).map((first) => bestOf(first, links));
}
