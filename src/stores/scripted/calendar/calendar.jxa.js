/** Writes to Calendar.app. Every assignment is saved and checked alone, so their order matters. */

import { calendarsNamed, eventsWithId } from '../../../macos/calendar/terms.js';
import { aboutToChange, defineScript, set } from '../../../macos/jxa/script.js';
import { inSteps } from '../../../macos/jxa/steps.js';

/** @typedef {import('../../../macos/calendar/terms.js').App} App */
/** @typedef {import('../../../macos/calendar/terms.js').AppEvent} AppEvent */
/** @typedef {{ start: number, end: number, allDay: boolean }} Times */
/** @typedef {Partial<Record<'summary' | 'description' | 'location' | 'url' | 'recurrence', string>>} Texts */
/** @typedef {{ calendar: string, uid: string, repeats: boolean }} Address */
/** @typedef {import('../../../macos/jxa/steps.js').Saved | 'missing' | 'ambiguous'} Outcome A word means that nothing was changed. */

/** @returns {App} */
const calendarApp = () => Application('com.apple.iCal');

/**
 * The uid alone is not enough: an edited occurrence shares its series' uid, and differs in having no rule.
 * @param {Address} address
 * @param {(event: AppEvent) => Outcome} change
 * @returns {Outcome}
 */
function withEvent(address, change) {
  const found = eventsWithId(calendarApp(), address);
  const [event, ...others] = found.filter((each) => Boolean(each.recurrence()) === address.repeats);
  if (!event) return 'missing';
  return others.length > 0 ? 'ambiguous' : change(event);
}

/**
 * The start may never pass the end, and an all-day event would round the new times to days.
 * @param {AppEvent} event
 * @param {Times} times
 */
function timeSteps(event, { start, end, allDay }) {
  const wasAllDay = event.alldayEvent();
  const dates = [() => set(event, 'startDate', new Date(start)), () => set(event, 'endDate', new Date(end))];
  if (start >= event.endDate().getTime()) dates.reverse();
  if (allDay === wasAllDay) return dates;
  const toggle = () => set(event, 'alldayEvent', allDay);
  return allDay ? [...dates, toggle] : [toggle, ...dates];
}

/**
 * @param {AppEvent} event
 * @param {Texts} texts
 */
function textSteps(event, texts) {
  return Object.entries(texts).map(
    ([name, text]) =>
      () =>
        set(event, /** @type {keyof Texts} */ (name), text),
  );
}

/**
 * @param {{ calendar: string, times: Times, texts: Texts }} request
 * @returns {Outcome}
 */
function create({ calendar, times, texts: { summary, ...texts } }) {
  const app = calendarApp();
  const [holder, ...others] = calendarsNamed(app, calendar).filter((each) => each.writable());
  if (!holder) return 'missing';
  if (others.length > 0) return 'ambiguous';
  const event = app.Event({ summary, startDate: new Date(times.start), endDate: new Date(times.end) });
  aboutToChange();
  holder.events.push(event);
  const toggle = times.allDay ? [() => set(event, 'alldayEvent', true)] : [];
  return inSteps(event.uid(), [...toggle, ...textSteps(event, texts)]);
}

/** @param {Address & { times?: Times, texts: Texts }} request */
function update({ times, texts, ...address }) {
  return withEvent(address, (event) =>
    inSteps(address.uid, [...(times ? timeSteps(event, times) : []), ...textSteps(event, texts)]),
  );
}

/**
 * Deletes a one-off event. Calendar ignores the delete of a series, or deletes only one occurrence.
 * @param {{ calendar: string, uid: string }} request
 */
function remove({ calendar, uid }) {
  return withEvent({ calendar, uid, repeats: false }, (event) => {
    aboutToChange();
    calendarApp().delete(event);
    return { id: uid };
  });
}

export default defineScript({ create, update, remove });
