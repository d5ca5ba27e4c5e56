/** Adds attendees in Calendar.app, which EventKit cannot do. The account's server then sends real invitations. */

import { aboutToChange, defineScript } from '../jxa/script.js';
import { eventsWithId } from './terms.js';

/** @typedef {import('./terms.js').App} App */
/** @typedef {import('./terms.js').AppEvent} AppEvent */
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

const READ_BACK_TRIES = 8;
const READ_BACK_SECONDS = 0.25;

/**
 * The uid alone is not enough: an edited occurrence shares its series' uid, and differs in having no rule.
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
function notYetInvited(event, addresses) {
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

  const invited = notYetInvited(event, invitation.addresses);
  aboutToChange();
  for (const email of invited) event.attendees.push(app.Attendee({ email }));
  let unconfirmed = notYetInvited(event, invited);
  for (let tries = 0; unconfirmed.length > 0 && tries < READ_BACK_TRIES; tries++) {
    delay(READ_BACK_SECONDS);
    unconfirmed = notYetInvited(event, invited);
  }
  return { invited, unconfirmed };
}

export default defineScript({ invite });
