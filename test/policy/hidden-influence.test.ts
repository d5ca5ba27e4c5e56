/** What is hidden must not change any answer: no total, place, link or warning. It walks every argument of every read. */
import { describe, expect, test } from 'vitest';
import { TOOLS } from '../../src/apps/tools.ts';
import { isRequired, schemasOf, shapeOf } from '../../src/core/tools/catalog.ts';
import { dayFromToday, serve } from '../support/product.ts';
import { can, given, provide, STORES } from '../support/stores.ts';

const [TASKS, EVENTS] = ['reminders_tasks', 'calendar_events'];
const MARK = 'zqxmarker';
const day = dayFromToday(1, 'America/New_York');
const LINK = `https://zoom.us/j/123?pwd=${MARK}`;

/** A value for each argument that is neither a switch nor a choice. */
const VALUES = {
  startDate: day,
  endDate: day,
  occurrenceDate: day,
  changedSince: 'yesterday',
  timezone: 'Asia/Tokyo',
  search: 'plain',
  name: 'Calendar',
  filterList: 'Reminders',
  filterCalendar: 'Calendar',
  calendars: ['Calendar'],
  filterAccount: 'iCloud',
  filterTags: ['plain'],
  filterSection: 'Plain',
  dayStart: '08:00',
  dayEnd: '12:00',
  durationMinutes: 60,
  bufferMinutes: 5,
  limit: 1,
};

function* reads(ids) {
  for (const tool of TOOLS.filter(({ app }) => !app || app === 'reminders' || app === 'calendar')) {
    const id = tool.app === 'reminders' ? ids.reminder : ids.event;
    const known = { ...VALUES, id, reminderId: id, parentId: id };
    for (const [action, definition] of Object.entries(tool.actions)) {
      if (definition.effect !== 'read') continue;
      const names = Object.keys(shapeOf(definition)).filter((name) => name !== 'cursor');
      const base = Object.fromEntries(
        names.filter((name) => isRequired(definition, name)).map((name) => [name, known[name]]),
      );
      for (const name of names) {
        const schema = schemasOf(tool)[name];
        const values = schema.enum ?? [schema.type === 'boolean' ? true : known[name]];
        expect(values[0], `VALUES needs a value for ${tool.name} ${name}`).toBeDefined();
        for (const value of values) yield [tool.name, { action, ...base, [name]: value }];
      }
    }
  }
}

const MODES = [
  ['allowlists', {}],
  ['allowlists with details off', { REMINDERS_ALLOW_NOTES: '0', CALENDAR_ALLOW_DETAILS: '0' }],
  ['private mode', { APPLE_EVENTS_PRIVATE: '1' }],
];

describe.each(STORES)('on $name', (store) => {
  test.skipIf(store.skip)('no answer changes when hidden items are added, and none holds a hidden field', async () => {
    const open = await serve({ env: await store.open() });
    for (const tool of ['reminders_lists', 'calendar_calendars']) await provide(store, open, tool, 'Diary');
    const plant = async (targetList, targetCalendar, place) => {
      const locationTrigger = { title: place, latitude: 12.345, longitude: 2 };
      const task = { action: 'create', title: 'Plain', targetList, dueDate: day, tags: ['plain'], priority: 1 };
      const items = [given(store, 'places', { locationTrigger }), { completed: true }, { dueDate: '2020-01-01' }];
      const reminder = (await open.one(TASKS, { ...task, items: items.map((item) => ({ note: MARK, ...item })) })).id;
      const event = { action: 'create', title: 'Plain', targetCalendar, note: LINK };
      await open.call(EVENTS, { ...event, startDate: day });
      const { id } = await open.one(EVENTS, { ...event, startDate: `${day}T09:00` });
      await store.addAttendee(open.env, id, `${targetCalendar}@example.com`);
      return { reminder, event: id };
    };
    const ids = await plant('Reminders', 'Calendar', MARK);
    const allowlists = {
      REMINDERS_LISTS: 'Reminders',
      CALENDAR_CALENDARS: 'Calendar',
      APPLE_EVENTS_APPS: 'reminders,calendar',
    };
    const servers = await Promise.all(MODES.map(([, env]) => serve({ env: { ...open.env, ...allowlists, ...env } })));
    const nowhere = { action: 'create', title: 'x', targetList: 'Reminders', dryRun: true };
    const writes = [
      ...['Nowhere', 'Hideout'].map((title) => [TASKS, { ...nowhere, locationTrigger: { title } }]),
      [TASKS, { ...nowhere, title: 'Plain' }],
      [
        EVENTS,
        { action: 'create', title: 'Plain', targetCalendar: 'Calendar', startDate: `${day}T09:00`, dryRun: true },
      ],
      [EVENTS, { action: 'update', id: ids.event, shift: '30m', dryRun: true }],
    ];
    const answers = async (server) => {
      const all = {};
      for (const [tool, input] of [...reads(ids), ...writes]) {
        const { content, structuredContent } = await server.raw(tool, input);
        const { now, nextCursor, window, ...rest } = structuredContent ?? { error: content[0].text };
        // Free time begins at the present minute, and a file is stamped with it.
        const records = rest.records?.filter(({ kind, startDate }) => kind !== 'free' || startDate >= day);
        all[`${tool} ${JSON.stringify(input)}`] = JSON.stringify({ ...rest, records }).replace(/DTSTAMP:\w+/g, '');
      }
      return all;
    };
    const before = await Promise.all(servers.map(answers));
    await plant('Diary', 'Diary', 'Hideout');
    expect(await Promise.all(servers.map(answers))).toEqual(before);

    const [shown, ...hidden] = before.map((each) => Object.values(each).join('\n'));
    for (const text of ['"joinUrl"', '"kind":"total"', ...(can(store, 'places') ? ['12.345'] : [])])
      expect(shown).toContain(text);
    for (const text of hidden) expect(text).not.toMatch(new RegExp(`${MARK}|zoom\\.us|12\\.345|internal:`));
    expect(hidden[1]).not.toContain('@example.com');
  });
});
