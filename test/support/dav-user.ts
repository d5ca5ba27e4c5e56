/** A user's other calendar app. It shares no code with the product, so it shows what the server really holds. */
import ICAL from 'ical.js';
import { isIdOf } from './ids.ts';

const NAMESPACES = 'xmlns="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav" xmlns:a="http://apple.com/ns/ical/"';

const elements = (xml, name) =>
  [...xml.matchAll(new RegExp(`<((?:\\w+:)?${name})(?: [^>]*[^/>])?>(.*?)</\\1>`, 'gs'))].map((match) => match[2]);
const hrefsIn = (xml, name) => elements(elements(xml, name)[0] ?? '', 'href');

export class DavUser {
  static async logIn(url, login, password) {
    const user = Object.assign(new DavUser(), { home: url, login, password });
    user.env = { APPLE_EVENTS_STORE: url, CALDAV_USERNAME: login, CALDAV_PASSWORD: password };
    const askAt = (path) => user.find(path, 0, '<current-user-principal/>');
    const root = await askAt('/.well-known/caldav').catch(() => askAt(url));
    const names = '<c:calendar-home-set/><c:calendar-user-address-set/><c:schedule-inbox-URL/>';
    const principal = await user.find(hrefsIn(root, 'current-user-principal')[0], 0, names);
    user.address = /mailto:([^<]+)/.exec(principal)?.[1];
    user.home = new URL(hrefsIn(principal, 'calendar-home-set')[0], url);
    [user.inboxPath] = hrefsIn(principal, 'schedule-inbox-URL');
    return user;
  }

  /** `path` may be relative to the user's calendar home. */
  async send(method, path, body, headers = {}) {
    const type = method === 'PUT' ? 'text/calendar' : 'application/xml';
    const Authorization = `Basic ${btoa(`${this.login}:${this.password}`)}`;
    const response = await fetch(new URL(path, this.home), {
      method,
      body,
      headers: { Authorization, 'Content-Type': type, ...headers },
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return text;
  }

  find(path, depth, names) {
    return this.send('PROPFIND', path, `<propfind ${NAMESPACES}><prop>${names}</prop></propfind>`, { Depth: depth });
  }

  setProperties(path, xml) {
    return this.send(
      'PROPPATCH',
      path,
      `<propertyupdate ${NAMESPACES}><set><prop>${xml}</prop></set></propertyupdate>`,
    );
  }

  makeCalendar(path, title, type = 'VEVENT') {
    const types = `<c:supported-calendar-component-set><c:comp name="${type}"/></c:supported-calendar-component-set>`;
    const set = `<set><prop><displayname>${title}</displayname>${types}</prop></set>`;
    return this.send('MKCALENDAR', path, `<c:mkcalendar ${NAMESPACES}>${set}</c:mkcalendar>`);
  }

  async #members(path) {
    const responses = elements(await this.find(path, 1, '<resourcetype/><getetag/>'), 'response');
    return responses.map((xml) => ({ xml, path: elements(xml, 'href')[0], etag: elements(xml, 'getetag')[0] }));
  }

  /** Changes whenever the server delivers a message to this user. */
  async inbox() {
    const members = await this.#members(this.inboxPath);
    return members.flatMap(({ path, etag }) => (path.endsWith('/') ? [] : `${path} ${etag}`)).sort();
  }

  /** Every file in the user's calendars, with its folds undone. */
  async files() {
    const files = [];
    for (const folder of await this.#members('')) {
      if (!/[<:]calendar[ /]/.test(elements(folder.xml, 'resourcetype')[0] ?? '')) continue;
      for (const { path } of await this.#members(folder.path))
        if (!path.endsWith('/')) files.push({ path, text: (await this.send('GET', path)).replace(/\r?\n[ \t]/g, '') });
    }
    return files;
  }

  /** The occurrences that the user has and that are not cancelled, each with the answer of `guest`. */
  async occurrences(guest) {
    const all = (await this.files()).flatMap(({ text }) => occurrencesIn(text));
    return all
      .filter(({ item }) => item.component.getFirstPropertyValue('status') !== 'CANCELLED')
      .map(({ item, startDate, endDate }) => ({
        start: startDate.toJSDate().toISOString().slice(5, 16),
        minutes: (endDate.toUnixTime() - startDate.toUnixTime()) / 60,
        title: item.summary,
        location: item.location || undefined,
        answer: item.attendees
          .find((each) => each.getFirstValue().toLowerCase() === `mailto:${guest?.address}`)
          ?.getParameter('partstat'),
      }))
      .sort((a, b) => a.start.localeCompare(b.start));
  }
}

const [ownUrl, ...ownLogins] = process.env.TEST_CALDAV?.split(' ') ?? [];

/** TEST_CALDAV names a server of your own on loopback, as in `http://127.0.0.1:8080/ alice:password bob:password`. */
export const hasOwnServer = ownUrl !== undefined;
export const ownUser = (index) => DavUser.logIn(ownUrl, ...ownLogins[index].split(':'));

/** Rewrites an item, as another client would. */
export async function editOnServer(env, id, edit) {
  const user = await DavUser.logIn(env.APPLE_EVENTS_STORE, env.CALDAV_USERNAME, env.CALDAV_PASSWORD);
  const { path, text } = (await user.files()).find(({ text }) => isIdOf(/^UID:(.*)/m.exec(text)[1], id));
  await user.send('PUT', path, edit(text));
}

/** An override counts even if its series has no such occurrence, as most calendar apps show it. */
function occurrencesIn(text) {
  const events = new ICAL.Component(ICAL.parse(text)).getAllSubcomponents('vevent').map((each) => new ICAL.Event(each));
  const master = events.find((event) => !event.isRecurrenceException());
  const overrides = events.filter((event) => event !== master);
  const found = overrides.map((item) => ({ item, startDate: item.startDate, endDate: item.endDate }));
  const starts = master?.iterator();
  for (let start = starts?.next(); start; start = starts.next()) {
    if (!overrides.some(({ recurrenceId }) => recurrenceId.compare(start) === 0))
      found.push(master.getOccurrenceDetails(start));
  }
  return found;
}
