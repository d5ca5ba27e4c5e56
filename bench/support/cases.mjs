// A typical call of every action. A case gives its arguments, and first makes whatever the call uses up.
import { day, events, ics, reminders, SEARCH_WORD, SUBTASK } from './data.mjs';

/** @typedef {{ call: import('./product.mjs').Server['call'], known: Record<string, string> }} World */
/** @typedef {Record<string, (world: World) => Record<string, unknown> | Promise<Record<string, unknown>>>} Actions */

let made = 0;
const fresh = () => `Bench ${++made}`;
const week = () => ({ startDate: day(0), endDate: day(6) });
const newEvent = () => ({
  title: fresh(),
  startDate: `${day(9)}T19:00`,
  endDate: `${day(9)}T20:00`,
  targetCalendar: 'Calendar',
});
const letter = () => ({ to: ['ann@example.com'], subject: fresh(), body: 'See you on Friday.' });

/** @type {(world: World, tool: string, input: object) => Promise<string>} */
const idOfNew = async ({ call }, tool, input) => (await call(tool, { action: 'create', ...input })).records[0]?.id;
/** @type {(world: World, tool: string, input: object) => Promise<string>} */
const idOfFirst = async ({ call }, tool, input) => (await call(tool, { action: 'search', ...input })).records[0]?.id;
/** @param {World} world */
const newestMail = (world) => idOfFirst(world, 'mail', { mailbox: 'IMAP/INBOX' });
/** @param {World} world */
const aContact = (world) => idOfFirst(world, 'contacts', { search: world.known.lastName });

/** @type {(tool: string) => Actions} */
const collections = (tool) => ({
  read: () => ({}),
  create: () => ({ name: fresh() }),
  update: async (world) => ({ id: await idOfNew(world, tool, { name: fresh() }), newName: fresh() }),
  delete: async (world) => ({ id: await idOfNew(world, tool, { name: fresh() }) }),
});

/** @type {Record<string, Actions>} */
export const CASES = {
  reminders_tasks: {
    read: () => ({ dueWithin: 'today' }),
    create: () => ({ title: fresh(), dueDate: day(3), targetList: 'Work' }),
    update: ({ known }) => ({ id: known.reminder, title: fresh() }),
    copy: ({ known }) => ({ id: known.reminder, title: fresh(), dueDate: day(3) }),
    delete: async (world) => ({ id: await idOfNew(world, 'reminders_tasks', { title: fresh(), targetList: 'Work' }) }),
    import: () => ({
      ics: ics({ ...reminders(1)[0], title: fresh(), id: `bench-${made}`, due: undefined }),
      targetList: 'Work',
    }),
    export: () => ({ filterList: 'Ideas' }),
  },
  reminders_lists: collections('reminders_lists'),
  reminders_subtasks: {
    read: ({ known }) => ({ reminderId: known.reminder }),
    create: ({ known }) => ({ reminderId: known.reminder, title: fresh() }),
    update: ({ known }) => ({ reminderId: known.reminder, subtaskId: SUBTASK, title: fresh() }),
    async delete(world) {
      const reminderId = world.known.reminder;
      return { reminderId, subtaskId: await idOfNew(world, 'reminders_subtasks', { reminderId, title: fresh() }) };
    },
    toggle: ({ known }) => ({ reminderId: known.reminder, subtaskId: SUBTASK }),
    async reorder({ call, known: { reminder: reminderId } }) {
      const { records } = await call('reminders_subtasks', { action: 'read', reminderId });
      return { reminderId, order: records[0].subtasks.map(({ id }) => id).reverse() };
    },
  },
  calendar_events: {
    read: week,
    create: newEvent,
    update: ({ known }) => ({ id: known.event, title: fresh() }),
    copy: ({ known }) => ({ id: known.event, title: fresh(), shift: '1w' }),
    delete: async (world) => ({ id: await idOfNew(world, 'calendar_events', newEvent()) }),
    import: () => ({ ics: ics({ ...events(1)[0], title: fresh(), id: `bench-${made}` }), targetCalendar: 'Calendar' }),
    export: week,
  },
  calendar_calendars: collections('calendar_calendars'),
  planner: {
    agenda: () => ({}),
    free_slots: () => ({}),
    conflicts: () => ({}),
    summary: () => ({ startDate: 'last month' }),
    search: () => ({ search: SEARCH_WORD }),
    brief: ({ known }) => ({ id: known.event }),
  },
  history: {
    read: () => ({}),
    undo: async ({ call, known }) => ({
      id: (await call('reminders_tasks', { action: 'update', id: known.reminder, title: fresh() })).changeId,
    }),
  },
  notes: {
    folders: () => ({}),
    search: ({ known }) => ({ search: known.noteWord }),
    read: ({ known }) => ({ id: known.note }),
    create: ({ known }) => ({ title: fresh(), text: 'Milk and eggs', folder: known.folder }),
    append: ({ known }) => ({ id: known.plainNote, text: fresh() }),
    async replace({ call, known: { plainNote: id } }) {
      const oldText = `${fresh()} old`;
      await call('notes', { action: 'append', id, text: oldText });
      return { id, oldText, newText: fresh() };
    },
    // The stand-in moves a note in its own state and not in the database, so a second real move would be refused.
    move: ({ known }) => ({ id: known.plainNote, folder: known.otherFolder, dryRun: true }),
  },
  mail: {
    mailboxes: () => ({}),
    search: ({ known }) => ({ search: known.mailWord }),
    read: async (world) => ({ id: await newestMail(world) }),
    thread: async (world) => ({ id: await newestMail(world) }),
    attachment: ({ known }) => ({ id: known.withAttachment }),
    forward: async (world) => ({ id: await newestMail(world), to: ['ann@example.com'] }),
    draft: letter,
    reply: async (world) => ({ id: await newestMail(world), body: fresh() }),
    update: async (world) => ({ id: await newestMail(world), flagged: ++made % 2 === 0 }),
    send: letter,
  },
  contacts: {
    search: ({ known }) => ({ search: known.lastName }),
    read: async (world) => ({ id: await aContact(world) }),
    groups: () => ({}),
    create: () => ({ firstName: fresh() }),
    update: async (world) => ({ id: await aContact(world), jobTitle: fresh() }),
  },
  shortcuts: {
    read: () => ({}),
    run: () => ({ id: 'Log water', input: '250 ml' }),
  },
};
