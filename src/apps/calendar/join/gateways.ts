/** Mail gateways rewrite each link into one of their own, from which most let the real one be read. */

/** Gives the link that a gateway's link stands for. */
type Decoder = (url: URL, written: string) => string | null | undefined;

const BASE64URL = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
const MOST_WRAPPINGS = 5;

const inParameter =
  (...names: string[]): Decoder =>
  ({ searchParams }) =>
    names.map((name) => searchParams.get(name)).find(Boolean);

/**
 * Version 3 is `/v3/__LINK__;REMOVED!…`. Each `*` in the link stands for the next of the removed characters, which are
 * in base64url. `**A` stands for two bytes of them, `**B` for three, and so on.
 */
function proofpoint3(written: string): string | undefined {
  const [, link, encoded = ''] = /\/v3\/__(.+?)__;([\w-]*)/.exec(written) ?? [];
  const removed = Buffer.from(encoded, 'base64url');
  let taken = 0;
  const restored = link?.replace(/\*(?:\*([\w-]))?/g, (_, run?: string) => {
    const from = taken;
    taken += run ? BASE64URL.indexOf(run) + 2 : 1;
    return removed.toString('utf8', from, taken);
  });
  return taken <= removed.length ? restored : undefined;
}

/** Version 2 is percent-encoding with `-` for `%` and `_` for `/`. */
const proofpoint: Decoder = ({ pathname, searchParams }, written) => {
  if (pathname.startsWith('/v3/')) return proofpoint3(written);
  const link = searchParams.get('u');
  return link && pathname.startsWith('/v2/') ? unescape(link.replaceAll('-', '%').replaceAll('_', '/')) : link;
};

/** Check Point and Avanan write `/v2/___LINK___.SIGNATURE`. In `/v2/r01/…` the link may be scrambled, so that is not read. */
const checkPoint: Decoder = (_, written) => /\/v2\/___(.+)___\./.exec(written)?.[1];

const GATEWAYS: [domains: string[], decode: Decoder][] = [
  [['safelinks.protection.outlook.com', 'safelinks.protection.office365.us'], inParameter('url')],
  [['safelinks.protection.partner.outlook.cn', 'statics.teams.cdn.office.net'], inParameter('url')],
  [['urldefense.com', 'urldefense.proofpoint.com', 'urldefense.us'], proofpoint],
  [['linkprotect.cudasvc.com'], inParameter('a')],
  [['trendmicro.com', 'linklock.titanhq.com', 'slack-redir.net'], inParameter('url')],
  [['clicktime.symantec.com', 'protect2.fireeye.com'], inParameter('u')],
  [['link.edgepilot.com', 'urlsand.esvalabs.com', 'antiphishing.vadesecure.com'], inParameter('u')],
  [['secure-web.cisco.com'], ({ pathname }) => unescape(pathname.split('/')[2] ?? '')],
  [['protection.sophos.com'], ({ searchParams }) => Buffer.from(searchParams.get('u') ?? '', 'base64').toString()],
  [['protect.checkpoint.com', 'url.avanan.click'], checkPoint],
];

/** Google has a domain in each country, and only this page of it redirects. */
function isGoogleRedirect({ hostname, pathname }: URL): boolean {
  return pathname === '/url' && /^(?:www\.)?google\.(?:com|(?:com?\.)?[a-z]{2})$/.test(hostname);
}

export function isAt({ hostname }: URL, domains: string[]): boolean {
  return domains.some((domain) => hostname === domain || hostname.endsWith(`.${domain}`));
}

/** The web link that the text stands for, outside every gateway that it passed. One with a user name is refused. */
export function unwrapped(text: string, depth = 0): URL | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return undefined;
  const decode = isGoogleRedirect(url)
    ? inParameter('q', 'url')
    : GATEWAYS.find(([domains]) => isAt(url, domains))?.[1];
  if (!decode) return url;
  return depth < MOST_WRAPPINGS ? unwrapped(decode(url, text) ?? '', depth + 1) : undefined;
}
