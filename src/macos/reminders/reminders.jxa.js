/** Writes to Reminders.app. Ids travel as EventKit gives them, and dates as numbers. */
import { aboutToChange, defineScript, set } from '../jxa/script.js';
import { inSteps } from '../jxa/steps.js';

/**
 * A reminder's properties, in the order in which they must be assigned.
 * @typedef {object} Values
 * @property {string} [name]
 * @property {string} [body]
 * @property {number} [priority]
 * @property {boolean} [flagged]
 * @property {number} [alldayDueDate]
 * @property {number} [dueDate]
 * @property {number} [remindMeDate]
 * @property {boolean} [completed]
 * @property {number} [completionDate]
 */
/** @typedef {Record<string, () => unknown> & JxaProperties<{ id: string, flagged: boolean }>} Reminder */
/** @typedef {JxaProperties<{ id: string, name: string }> & { reminders: JxaElements<Reminder, {}> }} List */
/**
 * @typedef {object} App
 * @property {JxaElements<List, { id: string }>} lists
 * @property {JxaElements<Reminder, {}>} reminders
 * @property {List} defaultList
 * @property {(values: object) => Reminder} Reminder
 * @property {(values: { name: string }) => List} List
 * @property {(target: Reminder | List) => void} delete
 */

const PREFIX = 'x-apple-reminder://';

/** @returns {App} */
const reminders = () => Application('com.apple.reminders');

/** @param {string} id */
const bare = (id) => id.slice(id.lastIndexOf('/') + 1).toUpperCase();

/**
 * Reads the reminder's id first, to prove that it exists and that scripting is allowed before anything is changed.
 * @param {string} id
 */
function reminderWith(id) {
  const reminder = reminders().reminders.byId(PREFIX + id);
  reminder.id();
  return reminder;
}

/**
 * Whether a list's id has a prefix is not documented, so the app's own spelling is used.
 * @param {string} id
 */
function listWith(id) {
  const { lists } = reminders();
  const list = lists.byId(lists.id().find((each) => bare(each) === id) ?? id);
  list.id();
  return list;
}

/** @param {Values} values */
function withDates(values) {
  return Object.entries(values).map(
    ([name, value]) => /** @type {const} */ ([name, name.endsWith('Date') ? new Date(Number(value)) : value]),
  );
}

/**
 * @param {Reminder} reminder
 * @param {Values} values
 */
function assignments(reminder, values) {
  return withDates(values).map(
    ([name, value]) =>
      () =>
        set(reminder, name, value),
  );
}

/** @param {{ list: string, values: Values }} request */
function create({ list, values: { completed, completionDate, ...values } }) {
  const holder = listWith(list);
  const reminder = reminders().Reminder(Object.fromEntries(withDates(values)));
  aboutToChange();
  holder.reminders.push(reminder);
  const completion = completed ? { completed, ...(completionDate !== undefined && { completionDate }) } : {};
  return inSteps(bare(reminder.id()), assignments(reminder, completion));
}

/** @param {{ id: string, values: Values }} request */
function update({ id, values }) {
  return inSteps(id, assignments(reminderWith(id), values));
}

/** @param {{ id: string }} request */
function remove({ id }) {
  const reminder = reminderWith(id);
  aboutToChange();
  reminders().delete(reminder);
}

/**
 * Sets a reminder's flag and returns it as read back. Without `flagged`, only reads the flag.
 * @param {{ id: string, flagged?: boolean }} request
 */
function flag({ id, flagged }) {
  const reminder = reminders().reminders.byId(PREFIX + id);
  const before = reminder.flagged();
  if (flagged === undefined || flagged === before) return before;
  set(reminder, 'flagged', flagged);
  return reminder.flagged();
}

/** @param {{ name: string }} request */
function createList({ name }) {
  const app = reminders();
  app.lists.id();
  const list = app.List({ name });
  aboutToChange();
  app.lists.push(list);
  return bare(list.id());
}

/** @param {{ id: string, name: string }} request */
function renameList({ id, name }) {
  set(listWith(id), 'name', name);
}

/** @param {{ id: string }} request */
function removeList({ id }) {
  const list = listWith(id);
  aboutToChange();
  reminders().delete(list);
}

function defaultList() {
  return bare(reminders().defaultList.id());
}

export default defineScript({ create, update, remove, flag, createList, renameList, removeList, defaultList });
