/** What a store lacks is refused while planning: in a preview too, and for the whole of a bulk call. */
import { expect, test } from 'vitest';
import { FIRST, onEveryStore, SPARE } from './world.ts';

const PLACE = { title: 'Dam', latitude: 52, longitude: 4 };
const TIMES = { startDate: '2027-03-06T09:00', endDate: '2027-03-06T10:00' };

/** Each case is a feature, an action, and an item that needs the feature, to follow one that is fine. */
function refusalTests(world, cases, plant) {
  for (const [feature, action, item] of cases.filter(([feature]) => !world.can(feature))) {
    test(`lacking ${feature}, refuses to ${action} ${JSON.stringify(item)}`, async () => {
      const { tool, fine, target, state } = await plant(action);
      const before = await state();
      for (const dryRun of [true, false]) {
        expect(await world.server.refusal(tool, { action, dryRun, items: [fine, { ...target, ...item }] })).toMatch(
          /^unsupported: Item 2: The \w+ store cannot .*\. \w.* Nothing was written\.$/,
        );
      }
      expect(await state()).toEqual(before);
    });
  }
}

onEveryStore('reminders_lists', (world) => {
  const tool = 'reminders_tasks';
  const fine = { title: 'Milk', targetList: FIRST, dueDate: '2027-03-10T09:00' };
  const cases = [
    ['alarms', 'create', { alarms: [5] }],
    ['alarms', 'create', { clear: ['alarms'] }],
    ['places', 'create', { locationTrigger: PLACE }],
    ['reminderUrl', 'create', { url: 'https://example.com' }],
    ['reminderStart', 'create', { startDate: '2027-03-01' }],
    ['reminderRules', 'create', { recurrence: { frequency: 'daily' } }],
  ];
  refusalTests(world, cases, () => ({ tool, fine, target: fine, state: () => world.server.all(tool, {}) }));

  test('a preview of a new list with a colour is an answer or a refusal, as the write would be', async () => {
    const input = { action: 'create', name: SPARE, color: '#112233', dryRun: true };
    expect((await world.server.raw('reminders_lists', input)).isError).toBe(!world.can('collectionColors'));
  });
});

onEveryStore('calendar_calendars', (world) => {
  const tool = 'calendar_events';
  const usual = { title: 'Run', targetCalendar: FIRST, ...TIMES };
  const state = () => world.server.all(tool, { startDate: '2027-03-01', endDate: '2027-04-30', detail: true });
  const cases = [
    ['alarms', 'create', { alarms: [5] }],
    ['places', 'create', { structuredLocation: PLACE }],
    ['zones', 'create', { timezone: 'Asia/Tokyo' }],
    ['availability', 'create', { availability: 'free' }],
    ['occurrenceWrites', 'update', { occurrenceDate: '2027-03-13', title: 'Race' }],
    ['occurrenceWrites', 'delete', { occurrenceDate: '2027-03-13', span: 'future-events' }],
    ['seriesRemoval', 'delete', { span: 'all-events' }],
    ['seriesRemoval', 'update', { span: 'all-events', clear: ['recurrence'] }],
  ];
  refusalTests(world, cases, async (action) => {
    if (action === 'create') return { tool, fine: usual, target: usual, state };
    const items = [usual, { ...usual, recurrence: { frequency: 'weekly', occurrenceCount: 3 } }];
    const [single, series] = (await world.server.call(tool, { action: 'create', items })).records;
    const fine = { id: single.id, title: action === 'update' ? 'Walk' : undefined };
    return { tool, fine, target: { id: series.id }, state };
  });

  test('a preview of a new calendar is an answer or a refusal, as the write would be', async () => {
    const input = { action: 'create', name: SPARE, dryRun: true };
    expect((await world.server.raw('calendar_calendars', input)).isError).toBe(!world.can('calendarWrites'));
  });
});
