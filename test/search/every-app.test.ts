/** The same text matches the same search in every app, and an empty result explains itself from what may be seen. */
import { describe, expect, test } from 'vitest';
import { everyApp } from '../support/every-app.ts';
import { onMac } from '../support/osascript.ts';
import { dayFromToday, serve } from '../support/product.ts';
import { SEARCH_CASES } from './cases.ts';

const day = dayFromToday(1, 'America/New_York');
const READS = {
  reminders_read: { action: 'tasks' },
  calendar_read: { action: 'events' },
  notes_read: { action: 'search' },
  contacts_read: { action: 'search' },
  history_read: { action: 'read' },
};

/** Writes each text into the notes of a reminder, an event, a note and a card, all titled by the text's number. */
async function plant(mac, server, texts, { list, folder, groups }) {
  const items = texts.map((note, index) => ({ title: `zz${'x'.repeat(index + 1)}`, note }));
  await server.call('reminders_tasks', { action: 'create', targetList: list, items });
  await server.call('calendar_events', { action: 'create', targetCalendar: list, startDate: day, items });
  for (const { title, note } of items) {
    mac.notes.note(title, note, { into: folder });
    mac.stores.book.addCard({ lastName: title, note, groups });
  }
}

async function start(env) {
  const mac = everyApp();
  const server = await serve({ env: { ...mac.env, ...env } });
  for (const name of ['Qq', 'Hidden']) {
    await server.call('reminders_lists', { action: 'create', name });
    await server.call('calendar_calendars', { action: 'create', name });
  }
  return { mac, server, seen: { list: 'Qq', groups: [mac.stores.team] } };
}

describe.skipIf(onMac)('in every app', () => {
  test('a search finds the same texts', async () => {
    const { mac, server, seen } = await start();
    const texts = [...new Set(SEARCH_CASES.flatMap(([, found, missed = []]) => [...found, ...missed]))];
    await plant(mac, server, texts, seen);
    for (const [search, found, missed = []] of SEARCH_CASES) {
      for (const [tool, input] of Object.entries(READS)) {
        const { records } = await server.call(tool, { ...input, search, detail: tool === 'history_read' });
        const hits = records
          .flatMap((record) => record.items ?? record)
          .map(({ title, name }) => texts[(title ?? name).length - 3]);
        expect(
          [...found, ...missed].filter((text) => hits.includes(text)),
          `${tool} ${search}`,
        ).toEqual(found);
      }
    }
  });

  test('an empty result names the word, and nothing hidden changes what it says', async () => {
    const { mac, server: open, seen } = await start();
    await plant(mac, open, ['Hotel confirmation, Lisboa', 'Flight to Porto'], seen);
    const server = await serve({ env: { ...open.env, REMINDERS_LISTS: 'Qq', CALENDAR_CALENDARS: 'Qq' } });
    const answers = async (search) => {
      const all = {};
      for (const [tool, input] of Object.entries({ ...READS, planner: { action: 'search' } })) {
        const { total, warnings } = await server.call(tool, { ...input, search });
        all[tool] = { total, warnings };
      }
      return all;
    };
    const secret = 'Lisbon Porto hotel confirmation';
    // A locked note in an allowed folder is listed, so only its text is hidden.
    mac.notes.note('Locked', secret, { locked: true });
    const searches = ['Lisbon hotel confirmation', 'Porto hotel', 'Hidden', 'hotel -Lisboa'];
    const before = [];
    for (const search of searches) before.push(await answers(search));
    for (const [tool, { total, warnings }] of Object.entries(before[0])) {
      const count = { history_read: '2 results', planner: '4 results' }[tool] ?? '1 result';
      expect([total, warnings]).toEqual([
        0,
        expect.arrayContaining([
          'Nothing matches "Lisbon" in what was searched.',
          `Without "Lisbon", this search has ${count}: call ${tool} again with search: "hotel confirmation".`,
        ]),
      ]);
    }

    const folder = mac.notes.folder('Hidden');
    await plant(mac, open, [secret, 'hotel'], { list: 'Hidden', folder, groups: [] });
    mac.notes.note('Locked', secret, { locked: true, into: folder });
    mac.notes.note(secret, secret, { into: mac.notes.trash });
    for (const [index, search] of searches.entries()) expect(await answers(search), search).toEqual(before[index]);
  });

  test('a search that another argument emptied names it, and counts only what may be seen', async () => {
    const { mac, server: open, seen } = await start();
    await plant(mac, open, ['Lisboa'], seen);
    await plant(mac, open, ['Lisboa, Porto'], { list: 'Hidden', folder: mac.notes.folder('Hidden'), groups: [] });
    const server = await serve({ env: { ...open.env, REMINDERS_LISTS: 'Qq', CALENDAR_CALENDARS: 'Qq' } });
    const longAgo = { endDate: '2001-01-01' };
    for (const [tool, filters, offer] of [
      ['reminders_read', { filterList: 'Qq', dueWithin: 'today' }, 'dueWithin, this search has 1 result'],
      ['reminders_read', { completed: true, ...longAgo }, 'completed and endDate, this search has 1 result'],
      ['calendar_read', longAgo, 'endDate, this search has 1 result'],
      ['notes_read', longAgo, 'endDate, this search has 1 result'],
      ['contacts_read', { birthdayFrom: 'june' }, 'birthdayFrom, this search has 1 result'],
      ['history_read', longAgo, 'endDate, this search has 2 results'],
    ]) {
      const offers = async (search) =>
        (await server.call(tool, { ...READS[tool], ...filters, search })).warnings.filter((text) =>
          /^Without/.test(text),
        );
      expect(await offers('Lisboa'), tool).toEqual([expect.stringContaining(`Without ${offer}:`)]);
      expect(await offers('Porto'), tool).toEqual([]);
    }
  });

  test.each([
    ['details off', { REMINDERS_ALLOW_NOTES: '0', CALENDAR_ALLOW_DETAILS: '0' }, []],
    ['private mode', { APPLE_EVENTS_PRIVATE: '1', REMINDERS_LISTS: '*', CALENDAR_CALENDARS: '*' }, ['contacts_read']],
  ])('with %s, a word in a hidden note is one that matches nothing', async (_, env, more) => {
    const { mac, server: open, seen } = await start();
    await plant(mac, open, ['Lisboa'], seen);
    const server = await serve({ env: { ...open.env, ...env } });
    for (const tool of ['reminders_read', 'calendar_read', 'history_read', ...more]) {
      const answer = async (search) => {
        const { records, warnings } = await server.call(tool, { ...READS[tool], search });
        return JSON.stringify([records, warnings]).replace(/Lisboa|Madrid/g, 'CITY');
      };
      for (const search of ['zzx CITY', 'zzx -CITY'])
        expect(await answer(search.replace('CITY', 'Lisboa')), tool).toBe(
          await answer(search.replace('CITY', 'Madrid')),
        );
    }
  });

  test("an operator that an app lacks is an error that names the app's argument", async () => {
    const server = await serve({ env: everyApp().env });
    const refusal = (tool, search) => server.refusal(tool, { action: 'search', ...READS[tool], search });
    expect(await refusal('reminders_read', 'milk list:Shopping')).toContain('Use filterList');
    expect(await refusal('calendar_read', 'before:2027-01-01')).toContain('Use endDate');
    expect(await refusal('notes_read', 'in:Work')).toContain('Use folder');
    expect(await refusal('planner', 'from:anna')).toContain('Use mail_read');
  });
});
