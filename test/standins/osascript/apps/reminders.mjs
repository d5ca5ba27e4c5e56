// Reminders, over the generated databases under APPLE_EVENTS_LIBRARY. The first list of the first account is the default.
// With EVENTKIT_STANDIN_DATA, it first takes in what the stand-in EventKit holds.
import { readdirSync } from 'node:fs';
import { bytesOf, dueColumns, idOf, LIVE, remindersFolder, remindersStore } from '../../../support/reminders-store.mjs';
import { DAY, fromApple, instantAt, macZone, toApple, wallAt } from '../../../support/wall-time.mjs';
import { readJson } from '../session.mjs';
import { appleError } from '../specifiers.mjs';

const PREFIX = 'x-apple-reminder://';
const TABLE = 'ZREMCDREMINDER';

function checked(value, type) {
  if (type === 'date' ? !(value instanceof Date) : typeof value !== type) throw appleError(-1700);
  return value;
}

const rowOf = ({ store, id }, table = TABLE) => store.get(`SELECT * FROM ${table} WHERE ZIDENTIFIER = ?`, bytesOf(id));
const write = ({ store, id }, columns) => store.set(TABLE, id, { ...columns, ZLASTMODIFIEDDATE: toApple(Date.now()) });
const column = (name, type, read = (value) => value) => ({
  get: (reminder) => read(rowOf(reminder)[name]),
  set: (reminder, value) =>
    write(reminder, { [name]: type === 'boolean' ? +checked(value, type) : checked(value, type) }),
});

/** Both due dates always read the same, and a date reads as local midnight. */
function dueDate(reminder) {
  const { ZDUEDATE, ZALLDAY } = rowOf(reminder);
  return ZDUEDATE === null ? null : new Date(ZALLDAY ? instantAt(fromApple(ZDUEDATE), macZone()) : fromApple(ZDUEDATE));
}

/** Replaces the alarms at fixed times. Nothing else makes one, moves one or removes one. */
function remindAt(reminder, at) {
  const { store, id } = reminder;
  store.all(
    `UPDATE ZREMCDOBJECT SET ZMARKEDFORDELETION = 1 WHERE ZREMINDER = ?
     AND ZTRIGGER IN (SELECT Z_PK FROM ZREMCDOBJECT WHERE ZDATECOMPONENTSDATA IS NOT NULL)`,
    rowOf(reminder).Z_PK,
  );
  store.addAlert(id, at);
}

/** One that repeats moves on, here always by a week, and leaves a completed copy. */
function complete(reminder, isCompleted) {
  const { store } = reminder;
  const { Z_PK, ZLIST, ZTITLE, ZDUEDATE, ZALLDAY, ZTIMEZONE } = rowOf(reminder);
  const completion = {
    ZCOMPLETED: +checked(isCompleted, 'boolean'),
    ZCOMPLETIONDATE: isCompleted ? toApple(Date.now()) : null,
  };
  if (!isCompleted || !store.get(`SELECT 1 FROM ZREMCDOBJECT WHERE ZREMINDER4 = ? AND ${LIVE}`, Z_PK))
    return write(reminder, completion);
  const list = idOf(store.get('SELECT ZIDENTIFIER FROM ZREMCDBASELIST WHERE Z_PK = ?', ZLIST));
  store.addReminder(list, ZTITLE, { ZDUEDATE, ZALLDAY, ZTIMEZONE, ...completion });
  write(reminder, { ZDUEDATE: ZDUEDATE + (7 * DAY) / 1000 });
  if (!ZALLDAY) remindAt(reminder, fromApple(ZDUEDATE) + 7 * DAY);
}

const PROPERTIES = {
  id: { get: ({ id }) => PREFIX + id },
  name: column('ZTITLE', 'string'),
  body: column('ZNOTES', 'string'),
  priority: column('ZPRIORITY', 'number'),
  flagged: column('ZFLAGGED', 'boolean', Boolean),
  completed: { get: (reminder) => rowOf(reminder).ZCOMPLETED === 1, set: complete },
  completionDate: { set: (reminder, date) => write(reminder, { ZCOMPLETIONDATE: toApple(+checked(date, 'date')) }) },
  dueDate: { get: dueDate, set: (reminder, date) => write(reminder, dueColumns(+checked(date, 'date'))) },
  alldayDueDate: {
    get: dueDate,
    set: (reminder, date) =>
      write(reminder, dueColumns(new Date(wallAt(+checked(date, 'date'), macZone())).toISOString().slice(0, 10))),
  },
  remindMeDate: { set: (reminder, date) => remindAt(reminder, +checked(date, 'date')) },
};

export default function reminders() {
  const { APPLE_EVENTS_LIBRARY: library, EVENTKIT_STANDIN_DATA: eventKit } = process.env;
  const accounts = readdirSync(remindersFolder(library)).flatMap((name) => /^Data-(.*)\.sqlite$/.exec(name)?.[1] ?? []);
  const stores = accounts.sort().map((account) => remindersStore(library, { account }));
  if (eventKit) stores[0].mirror(readJson(eventKit));
  const live = (table, test = '1', ...values) =>
    stores.flatMap((store) =>
      store
        .all(`SELECT ZIDENTIFIER FROM ${table} WHERE ${LIVE} AND ${test}`, ...values)
        .map((row) => ({ store, table, id: idOf(row) })),
    );
  // A list inside a group is missing. Whether an id reaches it or its reminders is not known, so here it does not.
  const lists = () => live('ZREMCDBASELIST', 'ZSMARTLISTTYPE IS NULL AND ZPARENTLIST IS NULL');
  const ungrouped = 'ZLIST IN (SELECT Z_PK FROM ZREMCDBASELIST WHERE ZPARENTLIST IS NULL)';
  const byId = (_owner, id) =>
    id.startsWith(PREFIX)
      ? live(TABLE, `ZIDENTIFIER = ? AND ${ungrouped}`, bytesOf(id.slice(PREFIX.length)))[0]
      : undefined;

  function addReminder(list, properties) {
    const { store } = list;
    if (rowOf(list, list.table).ZDAISREADONLY) throw appleError(-10000);
    return store.together(() => {
      const reminder = { store, table: TABLE, id: store.addReminder(list.id, 'New Reminder') };
      for (const [name, value] of Object.entries(properties)) PROPERTIES[name].set(reminder, value);
      return reminder;
    });
  }

  function remove(target) {
    const { store, table, id } = target;
    if (table === TABLE) return store.remove(id);
    store.all(`UPDATE ${TABLE} SET ZMARKEDFORDELETION = 1 WHERE ZLIST = ?`, rowOf(target, table).Z_PK);
    store.set(table, id, { ZMARKEDFORDELETION: 1 });
  }

  return {
    root: {},
    commands: { delete: remove },
    classes: {
      application: {
        properties: { defaultList: { of: 'list', get: () => lists()[0] } },
        elements: {
          lists: {
            of: 'list',
            list: lists,
            add: (_app, { name }) => ({ store: stores[0], table: 'ZREMCDBASELIST', id: stores[0].addList(name) }),
          },
          reminders: { of: 'reminder', list: () => live(TABLE), byId },
        },
      },
      list: {
        properties: {
          id: { get: ({ id }) => id },
          name: {
            get: (list) => rowOf(list, list.table).ZNAME,
            set: ({ store, table, id }, name) => store.set(table, id, { ZNAME: name }),
          },
        },
        elements: {
          reminders: {
            of: 'reminder',
            list: (list) =>
              live(TABLE, 'ZLIST = ?', rowOf(list, list.table).Z_PK).filter(({ store }) => store === list.store),
            add: addReminder,
          },
        },
      },
      reminder: { properties: PROPERTIES },
    },
  };
}
