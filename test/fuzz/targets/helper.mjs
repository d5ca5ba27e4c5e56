// Replies of the helper, through a real pipe and the gate: whatever comes back, no call ends in an unexpected error.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { APPS } from '../../../src/apps/definitions.ts';
import { TOOLS } from '../../../src/apps/tools.ts';
import { runCall } from '../../../src/core/gate/gate.ts';
import { readSettings } from '../../../src/core/settings/settings.ts';
import { sharedHelper } from '../../../src/stores/eventkit/helper/helper.ts';
import { mutateText, mutateValue, pick } from '../mutate.mjs';

const AT = Date.UTC(2027, 2, 10, 14);
const place = { title: 'Home', latitude: 52, longitude: 4, radius: 100 };
const item = {
  ...{
    id: 'a',
    collectionId: 'c',
    title: 'Milk',
    notes: '[#a] Two',
    url: 'https://example.com',
    timeZone: 'Europe/Paris',
  },
  ...{ createdAt: AT, modifiedAt: AT, externalId: 'x', start: AT },
  alarms: [{ offset: -900 }, { at: AT, type: 'audio' }, { trigger: { ...place, proximity: 'enter' } }],
  rules: [{ frequency: 'monthly', interval: 1, until: '2028-01-01', weekdays: [{ day: 4, week: 2 }], months: [3] }],
};
const reminder = { ...item, due: '2027-03-10', priority: 1, isCompleted: false, completedAt: AT };
const guest = { url: 'mailto:a@example.com', name: 'Ann', status: 'accepted', role: 'chair', type: 'person' };
const event = {
  ...item,
  end: AT + 3_600_000,
  occurrence: AT,
  location: 'Home',
  place,
  availability: 'busy',
  attendees: [guest],
  organizer: guest,
};
const collection = {
  id: 'c',
  title: 'C',
  writable: true,
  isDefault: true,
  color: '#00FF00',
  account: 'iCloud',
  availabilities: ['busy'],
};
const REPLIES = {
  collections: { result: { visible: [collection], hiddenCount: 0 } },
  findReminders: { result: [reminder] },
  getReminders: { result: [reminder] },
  lookUp: {
    result: { found: [{ item: reminder, version: 'v' }], collections: { visible: [collection], hiddenCount: 0 } },
  },
  saveReminder: { result: { reminder, completedCopy: reminder } },
  findEvents: { result: [event] },
  getEvents: { result: [event] },
  saveEvent: { result: event },
};
const FAILURE = {
  error: {
    kind: 'permission',
    field: 'url',
    domain: 'EK',
    code: 1,
    permission: { entity: 'events', state: 'denied', host: 'A' },
  },
};
const DAY = { startDate: '2027-03-10', endDate: '2027-03-10' };
const CALLS = [
  ['reminders_tasks', { action: 'read', search: 'milk' }, 'findReminders', 'getReminders'],
  ['reminders_tasks', { action: 'read', id: 'a' }, 'getReminders'],
  ['reminders_tasks', { action: 'update', id: 'a', title: 'Tea' }, 'lookUp', 'saveReminder'],
  ['calendar_events', { action: 'read', detail: true, ...DAY }, 'findEvents', 'getEvents'],
  ['calendar_events', { action: 'create', title: 'Tea', ...DAY }, 'saveEvent'],
  ['calendar_calendars', { action: 'read' }],
  ['planner', { action: 'agenda', ...DAY }, 'findEvents', 'findReminders', 'getEvents'],
];
const options = {
  tokens: ['2027-02-30', 'constructor', '__proto__', 'notFound', 'GMT+0100', '"', '{', 'null'],
  longest: 20_000,
};

const home = mkdtempSync(join(tmpdir(), 'fuzz-'));
const APPLE_EVENTS_HELPER = join(home, 'helper');
// A request begins {"op":"name", and is answered from the file of that name.
const script = `#!/bin/sh\nwhile IFS='"' read -r _ _ _ op _; do IFS= read -r line < '${home}'/"$op"; printf '%s\\n' "$line"; done\n`;
writeFileSync(APPLE_EVENTS_HELPER, script, { mode: 0o755 });
process.env.DEBUG = '1';
const variables = { APPLE_EVENTS_STORE: 'eventkit', APPLE_EVENTS_HISTORY_DAYS: '0', LOG_LEVEL: 'silent' };
const settings = readSettings(
  APPS,
  {},
  { ...variables, APPLE_EVENTS_HOME: home, APPLE_EVENTS_LIBRARY: home, APPLE_EVENTS_HELPER },
  home,
);

const written = {};

function ask([tool, input], changed = {}) {
  for (const [op, reply] of Object.entries(REPLIES)) {
    const line = changed[op] ?? JSON.stringify(reply);
    if (written[op] === line) continue;
    rmSync(join(home, op), { force: true });
    writeFileSync(join(home, op), `${line}\n`);
    written[op] = line;
  }
  return runCall(
    settings,
    TOOLS.find(({ name }) => name === tool),
    input,
  );
}

assert.equal((await ask(CALLS[3])).envelope.records[0].title, 'Milk');

export function generate(random) {
  const [tool, input, ...ops] = pick(random, CALLS);
  const op = pick(random, [...ops, ...ops, 'collections']);
  const reply = random(10) ? REPLIES[op] : FAILURE;
  const line = random(5)
    ? JSON.stringify(mutateValue(random, reply, options))
    : mutateText(random, JSON.stringify(reply), options);
  return { call: [tool, input], changed: { [op]: line } };
}

export async function check({ call, changed }) {
  const { envelope, failure } = await ask(call, changed).catch((error) => ({ failure: error }));
  assert.notEqual(failure?.code, 'internal', failure?.message);
  const said = JSON.stringify([envelope, failure?.message]);
  assert.doesNotMatch(said, /NaN|Invalid Date|undefined|\[object /, `A value of the wrong kind shows in ${said}`);
}

export async function close() {
  await sharedHelper(settings.helper).close();
  rmSync(home, { recursive: true });
}
