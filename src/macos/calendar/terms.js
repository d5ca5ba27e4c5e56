/** The types of Calendar.app's scripting dictionary, and finding calendars and events. This runs inside `osascript`. */
import { errorNumber } from '../jxa/script.js';

/** @typedef {JxaProperties<{ email: string | null }>} Attendee */
/**
 * @typedef {object} EventValues
 * @property {string} uid
 * @property {string | null} summary
 * @property {string | null} description
 * @property {string | null} location
 * @property {string | null} url
 * @property {Date} startDate
 * @property {Date} endDate
 * @property {boolean} alldayEvent
 * @property {string | null} recurrence
 */
/**
 * @typedef {JxaProperties<EventValues> & { attendees: JxaElements<Attendee, { email: string | null }> }} AppEvent
 * @typedef {{ writable(): boolean, events: JxaElements<AppEvent & (() => AppEvent), EventValues> }} AppCalendar
 */
/**
 * @typedef {object} App
 * @property {JxaElements<AppCalendar, { name: string }>} calendars
 * @property {(values: Partial<EventValues>) => AppEvent & (() => AppEvent)} Event
 * @property {(values: { email: string }) => Attendee} Attendee
 * @property {(event: AppEvent) => void} delete
 */

const LOOKUP_BY_ID_FAILED = [-1728, -1719, -1700, -1708, -10000];

/**
 * Calendars are found by name, because scripting cannot read a calendar's id.
 * @param {App} app
 * @param {string} wanted
 */
export function calendarsNamed({ calendars }, wanted) {
  return calendars.name().flatMap((name, index) => (name === wanted ? [calendars.at(index)] : []));
}

/**
 * Finds an event by id, which is quick but fails on some releases of macOS.
 * @param {AppCalendar} calendar
 * @param {string} uid
 * @returns {AppEvent | undefined}
 */
function lookUp({ events }, uid) {
  try {
    return events.byId(uid).uid() === uid ? events.byId(uid) : undefined;
  } catch (error) {
    if (LOOKUP_BY_ID_FAILED.includes(errorNumber(error))) return undefined;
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
 * @param {{ uid: string, calendar: string }} address
 */
export function eventsWithId(app, { uid, calendar }) {
  const calendars = calendarsNamed(app, calendar);
  const found = calendars[0] && lookUp(calendars[0], uid);
  return found ? [found] : calendars.flatMap((each) => scan(each, uid));
}
