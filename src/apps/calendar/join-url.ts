/** The link that joins an event's video call. */
import type { EventFields } from '../../model/types.ts';

/** Each service's domains, and the paths of its meetings. Its other pages, such as help and dial-in, are not links to join. */
const SERVICES: [domains: string[], meeting: RegExp][] = [
  [['zoom.us', 'zoom.com', 'zoomgov.com'], /^\/(?:j|w|s|my|wc)\/./],
  [['meet.google.com'], /^\/(?:[a-z]{3}-?[a-z]{4}-?[a-z]{3}\/?$|lookup\/.)/],
  [
    ['teams.microsoft.com', 'teams.microsoft.us', 'teams.live.com', 'teams.cloud.microsoft'],
    /^\/(?:l\/meetup-join|meet)\/./,
  ],
  [['webex.com'], /^\/(?:meet\/.|join\/.|wbxmjs\/joinservice\/|.*\/[jgemw]\.php$)/],
  [['facetime.apple.com'], /^\/join/],
  [['meet.jit.si', '8x8.vc', 'meet.goto.com', 'gotomeet.me', 'v.ringcentral.com', 'join.skype.com'], /^\/./],
  [['whereby.com'], /^\/(?!information|blog)[^/]+\/?$/],
  [['gotomeeting.com', 'gotowebinar.com'], /^\/join\/./],
  [['chime.aws'], /^\/\d/],
  [['app.slack.com'], /^\/huddle\/./],
  [['meeting.tencent.com', 'voovmeeting.com'], /^\/dm\/./],
];

/** Mail filters and Google wrap a link in one of their own, with the real one in this parameter. */
const REDIRECTORS: [domain: string, parameter: string][] = [
  ['safelinks.protection.outlook.com', 'url'],
  ['www.google.com', 'q'],
];

const LINK = /https?:\/\/[^\s<>"'\\|\u0080-\uffff]+/gi;

function isAt({ hostname }: URL, domain: string): boolean {
  return hostname === domain || hostname.endsWith(`.${domain}`);
}

function parseLink(text: string): URL | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}

function meetingLink(text: string): string | undefined {
  const written = parseLink(text);
  const [, parameter] = (written && REDIRECTORS.find(([domain]) => isAt(written, domain))) ?? [];
  const url = parameter ? parseLink(written?.searchParams.get(parameter) ?? '') : written;
  const isMeeting =
    url && SERVICES.some(([domains, path]) => domains.some((domain) => isAt(url, domain)) && path.test(url.pathname));
  return isMeeting ? url.href : undefined;
}

/**
 * The first meeting link in the URL, the location or the notes. A link is judged by its parsed host, so a look-alike
 * does not pass.
 */
export function joinUrlOf({
  url,
  location,
  notes,
}: Pick<EventFields, 'url' | 'location' | 'notes'>): string | undefined {
  for (const text of [url, location, notes]) {
    for (const link of text?.match(LINK) ?? []) {
      // The link may stand in HTML, in brackets or at the end of a sentence.
      const found = meetingLink(link.replaceAll('&amp;', '&').replace(/(?<![.,;:!?)\]}*])[.,;:!?)\]}*]+$/, ''));
      if (found) return found;
    }
  }
  return undefined;
}
