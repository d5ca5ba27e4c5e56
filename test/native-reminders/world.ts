/** The same reminders on the two stores whose reminders are Apple's. */
import { randomUUID } from 'node:crypto';
import { editStandin, readStandin } from '../support/helper.ts';
import { onMac } from '../support/osascript.ts';
import { serve } from '../support/product.ts';
import { idOf, LIVE } from '../support/reminders-store.mjs';
import { scriptedMac } from '../support/scripted.ts';
import { storeNamed } from '../support/stores.ts';

export const TOOL = 'reminders_tasks';
const eventKit = storeNamed('eventkit');
export const skips = { scripted: onMac, eventkit: onMac || eventKit.skip };

/** On a Mac, EventKit and the database are one store. Here the stand-in starts with what the database holds. */
export async function underEventKit({ reminders: database, env }) {
  const all = { ...env, ...(await eventKit.open()) };
  const lists = database.all('SELECT * FROM ZREMCDBASELIST');
  editStandin(all.EVENTKIT_STANDIN_DATA, (data) => {
    data.calendars = lists.map((list) => ({
      id: idOf(list),
      title: list.ZNAME,
      source: 'icloud-reminders',
      holds: ['reminders'],
    }));
    data.reminders = database.all(`SELECT * FROM ZREMCDREMINDER WHERE ${LIVE}`).map((row) => ({
      id: idOf(row),
      calendar: idOf(lists.find(({ Z_PK }) => Z_PK === row.ZLIST)),
      title: row.ZTITLE,
      notes: row.ZNOTES ?? undefined,
      completed: row.ZCOMPLETED === 1,
      parent: database.all('SELECT * FROM ZREMCDREMINDER WHERE Z_PK = ?', row.ZPARENTREMINDER).map(idOf)[0],
    }));
  });
  return all;
}

/** Trip, flagged and tagged, has the subtasks Tent and Stove. Stray's parent is in the list Diary. */
export async function plant(store, { settings = () => ({}), ...options } = {}) {
  const mac = scriptedMac(options);
  const { reminders: database, list } = mac;
  const diary = database.addList('Diary');
  const ids = { trip: database.addReminder(list, 'Trip', { ZFLAGGED: 1, ZNOTES: '[#soon]', tags: ['Travel'] }) };
  ids.tent = database.addReminder(list, 'Tent', { parent: ids.trip, ZCOMPLETED: 1 });
  ids.stove = database.addReminder(list, 'Stove', { parent: ids.trip });
  ids.milk = database.addReminder(list, 'Milk', { ZPARENTREMINDER: 0 });
  ids.secret = database.addReminder(diary, 'Secret', { ZFLAGGED: 1 });
  ids.stray = database.addReminder(list, 'Stray', { parent: ids.secret });
  database.addReminder(list, 'Deleted', { parent: ids.trip, ZMARKEDFORDELETION: 1 });
  database.addTag(ids.milk, 'Removed', { ZMARKEDFORDELETION: 1 });
  database.addSection(list, 'Summer', [ids.trip.toLowerCase(), randomUUID()]);
  database.addSection(list, 'Gone', [ids.milk], { ZMARKEDFORDELETION: 1 });
  const env = store === 'eventkit' ? await underEventKit(mac) : mac.env;
  const server = await serve({ env: { ...env, ...settings(mac) } });
  return {
    ...mac,
    ids,
    server,
    read: (id) => server.one(TOOL, { action: 'read', id }),
    titles: async (input) => (await server.all(TOOL, input)).map(({ title }) => title),
    undo: ({ changeId }) => server.call('history', { action: 'undo', id: changeId }),
    isFlagged: (id) => database.all('SELECT * FROM ZREMCDREMINDER WHERE ZFLAGGED = 1').some((row) => idOf(row) === id),
    /** Lets the database catch up with what was written through EventKit. */
    sync: () => store === 'eventkit' && database.mirror(readStandin(env.EVENTKIT_STANDIN_DATA)),
  };
}
