/**
 * A CalDAV server on loopback with the oddities that people report of iCloud: absolute hrefs, the collection in its own
 * listings, no queries, no ETag after a PUT, 404 for an event with no DTEND, and one UID in one calendar only.
 * It has no MOVE, and cuts long sync reports short, as any server may.
 */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { Account, HOME, OWNER, PRINCIPAL } from './account.mjs';

export const LOGIN = { CALDAV_USERNAME: 'owner@example.com', CALDAV_PASSWORD: 'abcd-efgh-ijkl-mnop' };

const CALDAV = 'xmlns="urn:ietf:params:xml:ns:caldav"';
const SYNC_PAGE = 2_000;

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const href = (path) => `<href xmlns="DAV:">${escaped(path)}</href>`;
const found = (path, props) =>
  `<response>${href(path)}<propstat><prop>${props}</prop><status>HTTP/1.1 200 OK</status></propstat></response>`;
const withStatus = (path, status) => `<response>${href(path)}<status>HTTP/1.1 ${status} X</status></response>`;
const multistatus = (...parts) => [207, `<multistatus xmlns="DAV:">${parts.flat().join('')}</multistatus>`];
const refused = (status, rule) => [status, rule ? `<error xmlns="DAV:"><${rule} ${CALDAV}/></error>` : ''];
const valuesOf = (body, name) =>
  [...body.matchAll(new RegExp(`<\\w+:${name}>([^<]*)`, 'g'))].map(([, text]) =>
    text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)),
  );

function describeCalendar(mock, name, { title, type, color, stamp, isReadOnly, isSubscribed }) {
  const kind = isSubscribed ? '<subscribed xmlns="http://calendarserver.org/ns/"/>' : `<calendar ${CALDAV}/>`;
  return found(
    `${HOME}${name}/`,
    `<resourcetype><collection/>${kind}</resourcetype><displayname>${escaped(title)}</displayname>
    <supported-calendar-component-set ${CALDAV}><comp name="${type}"/></supported-calendar-component-set>
    <current-user-privilege-set><privilege><${isReadOnly ? 'read' : 'write'}/></privilege></current-user-privilege-set>
    ${color ? `<calendar-color xmlns="http://apple.com/ns/ical/">${color}</calendar-color>` : ''}
    ${mock.hasSyncTokens ? `<sync-token>${stamp}</sync-token>` : ''}`,
  );
}

function answerAccount(mock, { method, path }) {
  if (method === 'OPTIONS') return [200, '', { DAV: '1, calendar-access, calendar-auto-schedule' }];
  if (method !== 'PROPFIND') return [405];
  if (path === '/')
    return multistatus(found('/', `<current-user-principal>${href(PRINCIPAL)}</current-user-principal>`));
  if (path === PRINCIPAL) {
    const props = `<calendar-home-set ${CALDAV}>${href(new URL(HOME, mock.url).href)}</calendar-home-set>
      <calendar-user-address-set ${CALDAV}>${href(PRINCIPAL)}${href(OWNER)}</calendar-user-address-set>
      <schedule-outbox-URL ${CALDAV}>${href(`${HOME}outbox/`)}</schedule-outbox-URL>`;
    return multistatus(found('/1234/principal', props));
  }
  if (path !== HOME) return [404];
  const inbox = `<resourcetype><collection/><schedule-inbox ${CALDAV}/></resourcetype>
    <schedule-default-calendar-URL ${CALDAV}>${href(`${HOME}archive/`)}</schedule-default-calendar-URL>`;
  return multistatus(
    found(HOME, '<resourcetype><collection/></resourcetype>'),
    found(`${HOME}inbox/`, inbox),
    [...mock.account.calendars].map(([name, calendar]) => describeCalendar(mock, name, calendar)),
  );
}

function answerReport(mock, { path, body }, { items, changed, stamp }) {
  if (body.includes('calendar-multiget')) {
    return multistatus(
      valuesOf(body, 'href').map((each) => {
        const item = items.get(decodeURIComponent(each.split('/').at(-1)));
        if (!item) return withStatus(each, 404);
        mock.bodiesSent++;
        return found(
          each,
          `<getetag>${item.etag}</getetag><calendar-data ${CALDAV}>${escaped(item.text)}</calendar-data>`,
        );
      }),
    );
  }
  if (!body.includes('sync-collection') || !mock.hasSyncTokens) return refused(403, 'supported-report');
  const since = Number(valuesOf(body, 'sync-token')[0]);
  if (since > 0 && since < mock.oldestToken) return refused(403, 'valid-sync-token');
  const all = [...changed].filter(([, at]) => at > since).sort((a, b) => a[1] - b[1]);
  const page = all.slice(0, SYNC_PAGE);
  const isCut = page.length < all.length;
  return multistatus(
    isCut ? withStatus(path, 507) : found(path.slice(0, -1), `<getetag>"${stamp}"</getetag>`),
    page.map(([name]) => memberOf(path, name, items.get(name))),
    `<sync-token>${isCut ? page.at(-1)[1] : stamp}</sync-token>`,
  );
}

function memberOf(folder, name, item) {
  const path = folder + encodeURIComponent(name);
  return item ? found(path, `<getetag>${item.etag}</getetag>`) : withStatus(path, 404);
}

function answerCalendar(mock, request, folder) {
  const { method, path, body } = request;
  const { account } = mock;
  const calendar = account.calendars.get(folder);
  const [[title], [color]] = ['displayname', 'calendar-color'].map((name) => valuesOf(body, name));
  if (method === 'MKCALENDAR') {
    if (calendar) return [405];
    account.addCalendar(folder, title, /name="(\w+)"/.exec(body)[1], { color });
    return [201];
  }
  if (!calendar) return [404];
  if (method === 'REPORT') return answerReport(mock, request, calendar);
  if (method === 'PROPFIND') {
    return multistatus(
      describeCalendar(mock, folder, calendar),
      [...calendar.items].map((each) => memberOf(path, ...each)),
    );
  }
  if (method === 'PROPPATCH') {
    Object.assign(calendar, title && { title }, body.includes('calendar-color') && { color });
    return multistatus(found(path, ''));
  }
  return method === 'DELETE' && account.calendars.delete(folder) ? [204] : [405];
}

function answerItem(mock, { method, headers, body }, folder, name) {
  const { account } = mock;
  const calendar = account.calendars.get(folder);
  const item = calendar?.items.get(name);
  if (!calendar || (!item && method !== 'PUT')) return [404];
  if (method === 'GET') {
    mock.bodiesSent++;
    return [200, item.text, { ETag: item.etag }];
  }
  if (method !== 'PUT' && method !== 'DELETE') return [405];
  // The real one would take a write with no condition. This one shows that we never send any.
  if (item ? headers['if-match'] !== item.etag : headers['if-none-match'] !== '*') return [412];
  const refusal = calendar.isReadOnly ? [403] : method === 'PUT' && account.refusal(folder, name, body);
  if (refusal) return refused(...refusal);
  account.write(folder, name, method === 'PUT' ? body : undefined);
  return [item ? 204 : 201];
}

function answer(mock, request) {
  if (request.headers.authorization !== `Basic ${btoa(Object.values(LOGIN).join(':'))}`) return [401];
  const [folder, name] = request.path.startsWith(HOME) ? request.path.slice(HOME.length).split('/') : [];
  if (!folder) return answerAccount(mock, request);
  return name ? answerItem(mock, request, folder, decodeURIComponent(name)) : answerCalendar(mock, request, folder);
}

/** `intercept(request, response)` may answer in the server's place, by returning true. */
export async function startICloud() {
  const mock = { account: new Account(), requests: [], bodiesSent: 0, hasSyncTokens: true, oldestToken: 0 };
  const server = createServer(async (incoming, response) => {
    const { method, url: path, headers } = incoming;
    const request = { method, path, headers, body: await readText(incoming) };
    mock.requests.push({ method, path });
    if (mock.intercept?.(request, response)) return;
    const [status, body, more] = answer(mock, request);
    response.writeHead(status, { 'Content-Type': 'text/xml', ...more }).end(body);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  mock.url = `http://127.0.0.1:${server.address().port}/`;
  mock.env = { CALENDAR_STORE: mock.url, ...LOGIN };
  mock.close = () => server.close().closeAllConnections();
  return mock;
}
