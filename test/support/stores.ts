/** The stores that the contract suite, the leak test and the undo test run against. */

import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { startICloud } from '../standins/icloud/server.mjs';
import { cyrusAccount, lacksCyrus } from './cyrus.ts';
import { editOnServer, hasOwnServer, ownUser } from './dav-user.ts';
import { sampled } from './extent.ts';
import { editStandin, hasSwift, standinEvent, standinHelper } from './helper.ts';
import { isIdOf } from './ids.ts';
import { tempFolder } from './product.ts';
import { lacksRadicale, radicaleAccount } from './radicale.ts';
import { missing } from './requires.ts';
import { scripted } from './scripted.ts';

export const isLive = process.env.TEST_LIVE === '1';

/** Rewrites the file that holds an item, as another program would. */
export function editItemFile(env, id, edit) {
  const root = join(env.APPLE_EVENTS_HOME, 'store');
  const path = join(
    root,
    readdirSync(root, { recursive: true }).find((name) => name.endsWith('.ics') && isIdOf(basename(name, '.ics'), id)),
  );
  writeFileSync(`${path}.tmp`, edit(readFileSync(path, 'utf8')));
  renameSync(`${path}.tmp`, path);
}

const withAttendee = (address) => (text) =>
  text.replace('BEGIN:VEVENT', `$&\r\nORGANIZER:mailto:host.${address}\r\nATTENDEE:mailto:${address}`);

const local = {
  name: 'local',
  open: async () => ({ APPLE_EVENTS_STORE: 'local' }),
  addAttendee: (env, id, address) => editItemFile(env, id, withAttendee(address)),
};

/** These two share the local store's engine, so they run in one zone each and make fewer random runs. */
const radicale = {
  name: 'radicale',
  reportedName: 'caldav',
  zones: ['Europe/Amsterdam'],
  runs: 2,
  get skip() {
    return lacksRadicale();
  },
  open: radicaleAccount,
  addAttendee: (env, id, address) => editOnServer(env, id, withAttendee(address)),
};

const cyrus = {
  name: 'cyrus',
  reportedName: 'caldav',
  zones: ['America/New_York'],
  /** It refuses an event with no length, and reads `^n` in a place's name as a line break. */
  lacks: ['instants', 'carets'],
  runs: 2,
  get skip() {
    return lacksCyrus();
  },
  open: cyrusAccount,
  addAttendee: (env, id, address) => editOnServer(env, id, withAttendee(address)),
};

/** It has one account for all tests, so run one file at a time. */
const ownServer = {
  name: 'own',
  reportedName: 'caldav',
  zones: ['America/New_York'],
  runs: 1,
  open: async () => (await ownUser(0)).env,
  addAttendee: radicale.addAttendee,
};

const mocks = new Map();

/** Like iCloud it serves no reminders, which stay in the local store. */
const iCloudLike = {
  name: 'icloud-like',
  reportedName: 'caldav',
  eventsOnly: true,
  zones: ['Australia/Adelaide'],
  runs: 2,
  async open() {
    const mock = await startICloud();
    mocks.set(mock.url, mock);
    return mock.env;
  },
  addAttendee(env, id, address) {
    const { account } = mocks.get(env.CALENDAR_STORE);
    account.edit(account.all().find(({ uid }) => isIdOf(uid, id)).uid, withAttendee(address));
  },
};

const standin = {
  name: 'eventkit',
  get skip() {
    return missing('Swift', hasSwift);
  },
  open: async () => ({
    APPLE_EVENTS_STORE: 'eventkit',
    APPLE_EVENTS_HELPER: await standinHelper(),
    EVENTKIT_STANDIN_DATA: join(tempFolder(), 'eventkit.json'),
  }),
  addAttendee: (env, id, address) =>
    editStandin(env.EVENTKIT_STANDIN_DATA, (data) =>
      Object.assign(standinEvent(data, id), {
        organizer: { url: `mailto:host.${address}` },
        attendees: [{ url: `mailto:${address}` }],
      }),
    ),
};

/** The only names that the contract suite uses, and on a real Mac the only ones that it can see. */
export const NAMES = ['MCP Test', 'MCP Test 2', 'MCP Test 3'];

const live = {
  name: 'eventkit',
  open: async () => ({
    APPLE_EVENTS_STORE: 'eventkit',
    REMINDERS_LISTS: NAMES.join(),
    CALENDAR_CALENDARS: NAMES.join(),
    HOME: process.env.HOME,
  }),
};

/** `open` gives the settings for a fresh, empty store, and `addAttendee` acts as a calendar app would. */
const EVERY_STORE = [local, radicale, iCloudLike, standin, scripted];

export const storeNamed = (name) => EVERY_STORE.find((store) => store.name === name);

/** `TEST_STORES=local,eventkit` names the stores of a run. */
function chosen(stores) {
  const names = process.env.TEST_STORES?.split(',');
  if (isLive) return [live];
  return names ? stores.filter(({ name }) => names.includes(name)) : sampled(stores);
}

export const STORES = chosen(EVERY_STORE);

/** For the contract and undo suites, which also run on a server that checks and rewrites what it stores. */
export const CONTRACT_STORES = hasOwnServer && !isLive ? [ownServer] : chosen([...EVERY_STORE, cyrus]);

export const can = (store, feature) => !store.lacks?.includes(feature);

/** `fields`, unless the store lacks their feature. */
export const given = (store, feature, fields) => (can(store, feature) ? fields : {});

/** Makes a list or calendar with its tool, or else as the user would in the app. */
export async function provide(store, server, tool, name, color) {
  if (tool === 'calendar_calendars' && !can(store, 'calendarWrites'))
    return { records: [{ id: store.addCollection(server.env, tool, name) }] };
  return server.call(tool, { action: 'create', name, ...given(store, 'collectionColors', { color }) });
}
