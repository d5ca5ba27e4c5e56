/** What a mock iCloud account holds, and the rules by which it takes a write and sends mail. */
export const OWNER = 'mailto:owner@example.com';
export const PRINCIPAL = '/1234/principal/';
export const HOME = '/1234/calendars/';

const OWNER_LINE = new RegExp(`^((?:ORGANIZER|ATTENDEE).*):${OWNER}`, 'gm');

const unfolded = (text) => text.replace(/\r?\n[ \t]/g, '');
const uidOf = (text) => /^UID:(.*)/m.exec(unfolded(text))?.[1];
const sequenceOf = (text) => Number(/^SEQUENCE:(\d+)/m.exec(text)?.[1] ?? 0);

function peopleIn(text = '') {
  const addresses = (name) =>
    [...unfolded(text).matchAll(new RegExp(`^${name}[;:].*`, 'gim'))].map(([line]) => /[^:=;]+@[^:;]+/.exec(line)?.[0]);
  const [organizer] = addresses('ORGANIZER');
  return { organizer, guests: [...new Set(addresses('ATTENDEE'))].filter((each) => each !== organizer) };
}

/** Apple's open-source server leaves alarms and time stamps out when it asks whether an organiser changed an event. */
const scheduled = (text = '') =>
  unfolded(text)
    .replace(/^BEGIN:VALARM.*?^END:VALARM\r\n/gms, '')
    .replace(/^(DTSTAMP|LAST-MODIFIED):.*\r\n/gm, '');

const ownAnswers = (text = '') =>
  [...unfolded(text).matchAll(/^ATTENDEE.*/gm)]
    .filter(([line]) => line.endsWith(OWNER) || line.endsWith(PRINCIPAL))
    .map(([line]) => /PARTSTAT=([\w-]+)/.exec(line)?.[1] ?? 'NEEDS-ACTION');

export class Account {
  calendars = new Map();
  /** Each message that the server would have sent, as `invite a@example.com`. */
  mail = [];
  clock = 0;

  constructor() {
    this.addCalendar('archive', 'Calendar', 'VEVENT');
    // What an upgrade of Reminders leaves behind.
    this.addCalendar('tasks', 'Reminders ⚠️', 'VTODO');
  }

  addCalendar(name, title, type, more = {}) {
    this.calendars.set(name, { title, type, items: new Map(), changed: new Map(), stamp: ++this.clock, ...more });
  }

  /** As another client's write would, but with no checks and no mail. With no text, it deletes. */
  set(folder, name, text) {
    const calendar = this.calendars.get(folder);
    calendar.stamp = ++this.clock;
    calendar.changed.set(name, this.clock);
    if (text === undefined) calendar.items.delete(name);
    else calendar.items.set(name, { text, uid: uidOf(text), etag: `"${this.clock}"` });
  }

  all() {
    return [...this.calendars].flatMap(([folder, { items }]) =>
      [...items].map(([name, item]) => ({ folder, name, ...item })),
    );
  }

  edit(uid, change) {
    const { folder, name, text } = this.all().find((item) => item.uid === uid);
    this.set(folder, name, change(text));
  }

  /** The status and the precondition with which a PUT is refused, if it is. */
  refusal(folder, name, text) {
    const old = this.calendars.get(folder).items.get(name)?.text;
    const events = text.split(/^BEGIN:VEVENT/m).slice(1);
    const isElsewhere = (item) => item.uid === uidOf(text) && (item.folder !== folder || item.name !== name);
    const { organizer } = peopleIn(old);
    if (events.length === 0) return [403, 'supported-calendar-component'];
    if (/^METHOD/m.test(text) || !uidOf(text) || /[^\r]\n/.test(text)) return [403, 'valid-calendar-object-resource'];
    if (events.some((event) => !/^DTEND/m.test(event))) return [404];
    if (this.all().some(isElsewhere)) return [403, 'unique-scheduling-object-resource'];
    if (organizer && `mailto:${organizer}` !== OWNER && sequenceOf(text) !== sequenceOf(old)) {
      return [403, 'allowed-attendee-scheduling-object-change'];
    }
    return undefined;
  }

  /** A client's write, which reaches the attendees of the owner's events and the organisers of others (RFC 6638). */
  write(folder, name, text) {
    const old = this.calendars.get(folder).items.get(name)?.text;
    const before = peopleIn(old);
    const after = peopleIn(text);
    if (`mailto:${after.organizer ?? before.organizer}` !== OWNER) {
      const answered = (each) => String([...new Set(ownAnswers(each))]);
      if (old && answered(old) !== answered(text)) this.mail.push(`reply ${before.organizer}`);
    } else if (scheduled(old) !== scheduled(text)) {
      for (const guest of after.guests)
        this.mail.push(`${before.guests.includes(guest) ? 'update' : 'invite'} ${guest}`);
      for (const guest of before.guests) if (!after.guests.includes(guest)) this.mail.push(`cancel ${guest}`);
    }
    this.set(folder, name, text?.replace(OWNER_LINE, `$1;EMAIL=${OWNER.slice(7)}:${PRINCIPAL}`));
  }
}
