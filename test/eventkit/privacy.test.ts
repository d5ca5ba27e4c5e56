import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { visibleCollections } from '../../src/model/access.ts';
import { openEventKitReminders } from '../../src/stores/eventkit/index.ts';
import { EVERYTHING, mac, noSwift, YEARS } from './fixture.ts';

const secrets = {
  notes: 'SECRET',
  url: 'https://example.com/SECRET',
  location: 'SECRET',
  created: '2001-09-09T01:46:40Z',
  modified: '2001-09-09T01:46:40Z',
  alarms: [{ offset: 0, sound: 'SECRET' }],
};
const people = { attendees: [{ url: 'mailto:SECRET@example.com' }], organizer: { url: 'mailto:SECRET@example.com' } };
const days = { start: '2027-03-10', end: '2027-03-10' };

/** Gives the helper's raw reply to each request. */
function planted(allowlist) {
  const { options, edit, read } = mac();
  edit((data) => {
    data.calendars.push(
      { id: 'hidden', title: 'SECRET', source: 'icloud-events', holds: ['events'], isDefault: true },
      { id: 'hidden-list', title: 'SECRET', source: 'icloud-reminders', holds: ['reminders'] },
    );
    const series = { ...days, ...secrets, ...people, rules: [{ frequency: 'yearly' }], place: { latitude: 12.345 } };
    const edited = { ...days, ...secrets, occurrence: days.start };
    data.events.push(
      { ...series, id: 'open', calendar: 'calendar', title: 'Open' },
      { ...edited, id: 'open/RID=1', series: 'open', calendar: 'calendar' },
      { ...series, id: 'hidden', calendar: 'hidden', title: 'SECRET' },
      { ...edited, id: 'hidden/RID=1', series: 'hidden', calendar: 'hidden', title: 'SECRET' },
    );
    data.reminders.push(
      { ...secrets, id: 'task', calendar: 'reminders', title: 'Open' },
      { id: 'hidden-task', calendar: 'hidden-list', title: 'SECRET' },
    );
  });
  const access = { allowlist, details: false, people: false };
  const ask = ([op, params, entity]) =>
    spawnSync(options.helperPath, ['once'], { input: JSON.stringify({ op, params, entity, access }), encoding: 'utf8' })
      .stdout;
  return { ask, read };
}

/** Every request that takes an id. */
function requestsFor({ calendar, list, event, task }) {
  const id = `icloud-events:${event}`;
  const refs = [{ id }, { id, occurrence: '2028-03-10' }, { id, key: `${id}/RID=1`, collectionId: calendar }];
  const collections = Object.entries({ events: calendar, reminders: list });
  return [
    ['findEvents', { ...YEARS, collectionId: calendar, withText: true }],
    ['findReminders', { includeCompleted: true, collectionId: list, withNotes: true, withAlarms: true }],
    ['getEvents', { refs }],
    ['occurrences', { id, ...YEARS }],
    ['occurrences', { id: 'icloud-events:open', ...YEARS, others: [id] }],
    ['eventIds', { ...YEARS, collectionId: calendar }],
    ['lookUp', { refs, withCollections: true }, 'events'],
    ['lookUp', { refs: [{ id: task }] }, 'reminders'],
    ['getReminders', { ids: [task] }],
    ...collections.map(([entity, id]) => ['contents', { id }, entity]),
    ...refs.map((ref) => ['saveEvent', { ref, patch: { title: 'New' } }]),
    ['saveEvent', { patch: { collectionId: calendar, ...days } }],
    ['saveNewEvents', { patches: [{ collectionId: calendar, ...days }] }],
    ['saveNewReminders', { patches: [{ collectionId: list }] }],
    ['findReminders', { includeCompleted: true, collectionId: list, isWhole: true }],
    ['saveReminder', { id: task, patch: { title: 'New' } }],
    ['saveReminder', { id: 'task', patch: { collectionId: list } }],
    ['deleteEvent', { ref: { id } }],
    ['deleteReminder', { id: task }],
    ...collections.flatMap(([entity, id]) => [
      ['saveCollection', { id, title: 'New' }, entity],
      ['deleteCollection', { id }, entity],
    ]),
  ];
}

const LISTINGS = [
  ['collections', undefined, 'events'],
  ['collections', undefined, 'reminders'],
  ['findEvents', { ...YEARS, withText: true }],
  ['findReminders', { includeCompleted: true, withNotes: true, withAlarms: true }],
];

describe.skipIf(noSwift)('policy inside the helper', () => {
  test('nothing hidden is in any reply', () => {
    const { ask } = planted(['calendar', 'reminders']);
    const open = requestsFor({ calendar: 'calendar', list: 'reminders', event: 'open', task: 'task' });
    const replies = [...LISTINGS, ...open].map(ask);
    expect(replies.filter((reply) => !reply.startsWith('{"result"'))).toEqual([]);
    expect(replies.join()).toContain('"hasAttendees":true');
    expect(replies.join()).not.toMatch(/SECRET|"hidden[-"]|12\.345|createdAt|modifiedAt/);
  });

  test('a hidden id answers exactly as an unknown one, and nothing changes', () => {
    const { ask, read } = planted(['Calendar', 'Reminders']);
    const before = read();
    const hidden = requestsFor({ calendar: 'hidden', list: 'hidden-list', event: 'hidden', task: 'hidden-task' }).map(
      ask,
    );
    expect(hidden).toEqual(requestsFor({ calendar: 'x', list: 'x', event: 'x', task: 'x' }).map(ask));
    expect(hidden.at(-1)).toBe('{"error":{"kind":"noCollection"}}\n');
    expect(read()).toEqual(before);
  });

  test('an empty allowlist shows nothing', () => {
    const { ask } = planted([]);
    const none = { visible: [], hiddenCount: 2 };
    expect(LISTINGS.map((request) => JSON.parse(ask(request)).result)).toEqual([none, none, [], []]);
  });

  test('a store with hidden fields returns them only in a snapshot', async () => {
    const series = { id: 's', calendar: 'calendar', ...days, ...secrets, rules: [{ frequency: 'yearly' }] };
    const { events } = mac({ access: { details: false, people: false }, data: { events: [series] } });
    const id = 'icloud-events:s';
    const saved = [
      await events.update({ id, occurrence: '2028-03-10' }, { title: 'One' }),
      await events.update({ id }, { start: '2027-03-11', end: '2027-03-11' }),
    ];
    expect(JSON.stringify(saved)).not.toContain('SECRET');
    expect((await events.snapshot({ id, occurrence: '2028-03-11' })).item).toMatchObject({
      title: 'One',
      notes: 'SECRET',
    });
  });

  test('the allowlist matches as it does in the gate', async () => {
    const { options, edit } = mac();
    const name = fc.constantFrom(
      'Work',
      'work',
      'WORK',
      'Café',
      'Cafe\u0301',
      'CAFÉ',
      'Cafe',
      'ΟΔΟΣ',
      'οδος',
      'οδοσ',
      'İş',
      'i̇ş',
      'id1',
      '🛒',
    );
    const property = fc.asyncProperty(
      fc.array(name, { maxLength: 6 }),
      fc.array(name, { maxLength: 4 }),
      async (titles, allowlist) => {
        const lists = titles.map((title, index) => ({
          id: `id${index}`,
          title,
          source: 'icloud-reminders',
          holds: ['reminders'],
        }));
        edit((data) => Object.assign(data, { calendars: lists }));
        const summary = ({ visible, hiddenCount }) => [
          visible.map(({ id, shadowsHidden }) => `${id} ${shadowsHidden}`).sort(),
          hiddenCount,
        ];
        const found = await openEventKitReminders({ ...EVERYTHING, allowlist }, options).collections();
        expect(summary(found)).toEqual(summary(visibleCollections(lists, allowlist)));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
