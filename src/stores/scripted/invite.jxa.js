/** Adds attendees in Calendar.app, which EventKit cannot do. The account's server then sends real invitations. */
import { aboutToChange, defineScript, errorNumber } from '../../macos/jxa/script.js';

/** @typedef {JxaProperties<{ email: string | null }>} Attendee */
/** @typedef {{ uid: string, summary: string | null, startDate: Date, recurrence: string | null }} EventValues */
/**
 * @typedef {JxaProperties<EventValues> & { attendees: JxaElements<Attendee, { email: string | null }> }} AppEvent
 * @typedef {{ events: JxaElements<AppEvent & (() => AppEvent), EventValues> }} AppCalendar
 * @typedef {{ calendars: JxaElements<AppCalendar, { name: string }>, Attendee(values: { email: string }): Attendee }} App
 */
/**
 * @typedef {object} Invitation
 * @property {string} uid
 * @property {string} calendar
 * @property {string} title
 * @property {number} start For a series, its first remaining occurrence; Calendar gives the one that it began with.
 * @property {boolean} repeats
 * @property {string[]} addresses
 */
/** @typedef {{ refused: 'missing' | 'different' | 'ambiguous' } | { invited: string[], unconfirmed: string[] }} Outcome */

const NO_SUCH_FORM = [-1728, -1719, -1700, -1708, -10000];
const READ_BACK_TRIES = 8;
const READ_BACK_SECONDS = 0.25;

/**
 * Instant where it works, which is not on every release.
 * @param {AppCalendar} calendar
 * @param {string} uid
 * @returns {AppEvent | undefined}
 */
function lookUp({ events }, uid) {
  try {
    return events.byId(uid).uid() === uid ? events.byId(uid) : undefined;
  } catch (error) {
    if (NO_SUCH_FORM.includes(errorNumber(error))) return undefined;
    throw error;
  }
}

/**
 * @param {AppCalendar} calendar
 * @param {string} uid
 * @returns {AppEvent[]}
 */
function scan({ events }, uid) {
  // Calling the specifier ties it to the event, as a position could come to mean another one.
  const found = events.uid().flatMap((each, index) => (each === uid ? [events.at(index)()] : []));
  return found.filter((event) => event.uid() === uid);
}

/**
 * @param {App} app
 * @param {Invitation} invitation
 */
function eventsWithId(app, { uid, calendar }) {
  const calendars = app.calendars.name().flatMap((name, index) => (name === calendar ? [app.calendars.at(index)] : []));
  const found = calendars[0] && lookUp(calendars[0], uid);
  return found ? [found] : calendars.flatMap((each) => scan(each, uid));
}

/**
 * An edited occurrence shares its series' uid, and has no rule.
 * @param {AppEvent} event
 * @param {Invitation} invitation
 */
function isAsExpected(event, { title, start, repeats }) {
  if ((event.summary() ?? '').normalize() !== title.normalize() || Boolean(event.recurrence()) !== repeats)
    return false;
  const lead = start - event.startDate().getTime();
  return lead > -1000 && (repeats || lead < 1000);
}

/**
 * @param {AppEvent} event
 * @param {string[]} addresses
 */
function notOn(event, addresses) {
  const known = event.attendees.email().map((email) => email?.toLowerCase());
  return addresses.filter((address) => !known.includes(address.toLowerCase()));
}

/**
 * @param {Invitation} invitation
 * @returns {Outcome}
 */
function invite(invitation) {
  /** @type {App} */
  const app = Application('com.apple.iCal');
  const found = eventsWithId(app, invitation);
  const [event, ...others] = found.filter((each) => isAsExpected(each, invitation));
  if (!event) return { refused: found.length > 0 ? 'different' : 'missing' };
  if (others.length > 0) return { refused: 'ambiguous' };

  const invited = notOn(event, invitation.addresses);
  aboutToChange();
  for (const email of invited) event.attendees.push(app.Attendee({ email }));
  let unconfirmed = notOn(event, invited);
  for (let tries = 0; unconfirmed.length > 0 && tries < READ_BACK_TRIES; tries++) {
    delay(READ_BACK_SECONDS);
    unconfirmed = notOn(event, invited);
  }
  return { invited, unconfirmed };
}

export default defineScript({ invite });
