/**
 * Scenarios for events. Besides the basics, they try what EventKit does not document, and what its stand-in therefore
 * only assumes.
 */
import type { ResultRecord } from '../../../core/results/envelope.ts';
import { day, expectItems, type Sandbox, type Scenario } from './scenario.ts';

const HOUR = { startDate: day(0, '09:00'), endDate: day(0, '10:00') };
const WHOLE = { span: 'all-events', occurrenceDate: undefined };
const LATER = { span: 'future-events' };

const at = (offset: number, time?: string, title = 'Run'): ResultRecord => ({ title, startDate: day(offset, time) });
const usual = (...offsets: number[]): ResultRecord[] => offsets.map((offset) => at(offset, '09:00'));
const FIVE_WEEKS = usual(0, 7, 14, 21, 28);

async function weekly(calendar: Sandbox): Promise<ResultRecord[]> {
  await calendar.create({ title: 'Run', ...HOUR, recurrence: { frequency: 'weekly', occurrenceCount: 5 } });
  return expectItems(calendar, 'creating the series', FIVE_WEEKS);
}

const SINGLE_EVENTS: Scenario[] = [
  {
    name: 'create, edit and delete, each undone',
    async run(calendar) {
      const texts = { title: 'Café 🦷 周末', location: 'High Street', url: 'https://example.com/a?b=c,d' };
      const first = { ...texts, ...HOUR, notes: 'One "line"\nand another' };
      const event = await calendar.create({ ...texts, ...HOUR, note: first.notes });
      await expectItems(calendar, 'the create', [first]);
      await calendar.update(event, { title: 'Moved', startDate: day(2, '23:30') });
      const moved = { ...first, title: 'Moved', startDate: day(2, '23:30'), endDate: day(3, '00:30') };
      await expectItems(calendar, 'the edit', [moved]);
      await calendar.delete(event);
      await expectItems(calendar, 'the delete', []);
      await calendar.undo();
      await calendar.undo();
      await expectItems(calendar, 'undoing the delete and the edit', [first]);
      await calendar.undo();
      await expectItems(calendar, 'undoing the create', []);
    },
  },
  {
    name: 'all-day, to timed and back',
    async run(calendar) {
      const days = { startDate: day(0), endDate: day(2) };
      const trip = await calendar.create({ title: 'Trip', ...days });
      await expectItems(calendar, 'the create', [{ ...days, isAllDay: true }]);
      await calendar.update(trip, HOUR);
      await expectItems(calendar, 'giving it times', [{ ...HOUR, isAllDay: false }]);
      await calendar.update(trip, days);
      await expectItems(calendar, 'making it all-day', [{ ...days, isAllDay: true }]);
    },
  },
  {
    name: 'a move to another calendar, undone',
    needs: ['collectionWrites'],
    async run(calendar) {
      const kept = { title: 'Call', location: 'High Street', ...HOUR };
      const call = await calendar.create(kept);
      await calendar.update(call, { targetCalendar: calendar.other });
      await expectItems(calendar, 'the move', [{ ...kept, calendar: calendar.other }]);
      await calendar.undo();
      await expectItems(calendar, 'the undo', [{ ...kept, calendar: call.calendar }]);
    },
  },
  {
    name: "alarms are those asked for, without the calendar's default",
    needs: ['alarms'],
    async run(calendar) {
      await calendar.create({ title: 'Trip', startDate: day(0), endDate: day(0), alarms: [1440] });
      const timed = await calendar.create({ title: 'Call', ...HOUR, alarms: [10, 0] });
      await expectItems(calendar, 'the creates', [{ alarms: [-86_400] }, { alarms: [-600, 0] }]);
      await calendar.update(timed, { clear: ['alarms'] });
      await expectItems(calendar, 'clearing', [{ alarms: [-86_400] }, { alarms: undefined }]);
    },
  },
  {
    name: 'a time zone and a place are kept',
    needs: ['zones', 'places'],
    async run(calendar) {
      const structuredLocation = { title: 'Dam 1', latitude: 52.3731, longitude: 4.8922, radius: 70 };
      await calendar.create({ title: 'Visit', ...HOUR, timezone: 'Asia/Tokyo', structuredLocation });
      await expectItems(calendar, 'the create', [{ timeZone: 'Asia/Tokyo', structuredLocation }]);
    },
  },
];

const SERIES: Scenario[] = [
  {
    name: 'one occurrence is moved and another deleted, each undone',
    async run(calendar) {
      const [, second, third] = await weekly(calendar);
      await calendar.update(second, { title: 'Race', startDate: day(8, '07:00') });
      await calendar.delete(third);
      await expectItems(calendar, 'both', [...usual(0), at(8, '07:00', 'Race'), ...usual(21, 28)]);
      await calendar.undo();
      await calendar.undo();
      await expectItems(calendar, 'undoing both', FIVE_WEEKS);
    },
  },
  {
    name: 'a moved occurrence is still found by its original date',
    async run(calendar) {
      const [, second] = await weekly(calendar);
      await calendar.update(second, { startDate: day(9, '07:00') });
      await calendar.update(second, { title: 'Race' });
      await expectItems(calendar, 'the second edit', [...usual(0), at(9, '07:00', 'Race'), ...usual(14, 21, 28)]);
    },
  },
  {
    name: 'a split, undone',
    async run(calendar) {
      const [, , third] = await weekly(calendar);
      await calendar.update(third, { ...LATER, title: 'Swim', startDate: day(14, '11:00') });
      await expectItems(calendar, 'the split', [...usual(0, 7), ...[14, 21, 28].map((n) => at(n, '11:00', 'Swim'))]);
      await calendar.undo();
      await expectItems(calendar, 'the undo', FIVE_WEEKS);
    },
  },
  {
    name: 'a split to all-day',
    async run(calendar) {
      const [, , third] = await weekly(calendar);
      await calendar.update(third, { ...LATER, startDate: day(14), endDate: day(14) });
      await expectItems(calendar, 'the split', [...usual(0, 7), at(14), at(21), at(28)]);
    },
  },
  {
    name: 'deleting the later occurrences takes an edited one too',
    async run(calendar) {
      const [, , third, fourth] = await weekly(calendar);
      await calendar.update(fourth, { title: 'Race' });
      await calendar.delete(third, LATER);
      await expectItems(calendar, 'the delete', usual(0, 7));
    },
  },
  {
    name: 'moving a series keeps its edited and deleted occurrences',
    async run(calendar) {
      const [first, second, third] = await weekly(calendar);
      await calendar.update(second, { title: 'Race', startDate: day(8, '07:00') });
      await calendar.delete(third);
      await calendar.update(first, { ...WHOLE, startDate: day(0, '12:00') });
      await expectItems(calendar, 'the move', [
        at(0, '12:00'),
        at(8, '07:00', 'Race'),
        at(21, '12:00'),
        at(28, '12:00'),
      ]);
    },
  },
  {
    name: 'a series whose first occurrence was moved is renamed, deleted and restored',
    async run(calendar) {
      const [first] = await weekly(calendar);
      await calendar.update(first, { startDate: day(1, '07:00') });
      await calendar.update(first, { ...WHOLE, title: 'Jog' });
      const renamed = [at(1, '07:00', 'Jog'), ...[7, 14, 21, 28].map((n) => at(n, '09:00', 'Jog'))];
      const [moved] = await expectItems(calendar, 'renaming', renamed);
      await calendar.delete(moved, WHOLE);
      await expectItems(calendar, 'the delete', []);
      await calendar.undo();
      await expectItems(calendar, 'the undo', renamed);
    },
  },
  {
    name: 'a series whose first occurrence was deleted can still be changed',
    async run(calendar) {
      const [first, second] = await weekly(calendar);
      await calendar.delete(first);
      await calendar.update(second, { ...WHOLE, title: 'Jog' });
      await expectItems(
        calendar,
        'renaming',
        [7, 14, 21, 28].map((n) => at(n, '09:00', 'Jog')),
      );
    },
  },
  {
    name: 'an all-day series ends on its last day',
    async run(calendar) {
      const recurrence = { frequency: 'daily', interval: 1, endDate: day(2) };
      await calendar.create({ title: 'Run', startDate: day(0), endDate: day(0), recurrence });
      await expectItems(
        calendar,
        'the create',
        [0, 1, 2].map((n) => ({ ...at(n), recurrenceRules: [recurrence] })),
      );
    },
  },
];

export const EVENT_SCENARIOS: Scenario[] = [
  ...SINGLE_EVENTS,
  ...SERIES.map((scenario): Scenario => ({ ...scenario, needs: ['occurrenceWrites', 'seriesRemoval'] })),
];
