// Calls whose cost lies in what they ask of EventKit. A case first makes what its call uses, which is not counted.
import { day, SEARCH_WORD } from './data.mjs';
import { days, EVENTS, idsOf, TASKS } from './requests.mjs';

/** @typedef {import('./requests.mjs').Call} Call */
/** @typedef {[tool: string, input: Record<string, unknown>]} ToolCall */
/**
 * @typedef {object} Case
 * @property {(call: Call) => ToolCall | Promise<ToolCall>} prepare
 * @property {[requests: number, kB?: number]} [target] On 5,000 reminders and as many events.
 * @property {boolean} [inNewProcess]
 * @property {boolean} [isRefused]
 * @property {[requests?: number]} [thenUndo] Its undo is counted too.
 */

let made = 0;
const fresh = () => `Case ${++made}`;
/** @type {(frequency: string, more?: object) => object} */
const series = (frequency, more) => ({
  title: fresh(),
  startDate: `${day(2)}T06:00`,
  targetCalendar: 'Calendar',
  recurrence: { frequency, ...more },
});
/** @type {(call: Call, count: number) => Promise<string[]>} */
const openIds = async (call, limit) => idsOf(await call(TASKS, { action: 'read', dueWithin: 'today', limit }));
/** @type {(call: Call, input: object) => Promise<string>} */
const newEvent = async (call, input) => idsOf(await call(EVENTS, { action: 'create', ...input }))[0] ?? '';
/** @type {(id: string, onDay?: number) => ToolCall} */
const moveOccurrence = (id, onDay = 9) => [EVENTS, { action: 'update', id, occurrenceDate: day(onDay), shift: '1h' }];
/** @type {(id: string) => ToolCall} */
const rename = (id) => [EVENTS, { action: 'update', id, span: 'all-events', title: fresh() }];
/** @type {(count: number, frequency?: string) => ToolCall} */
const createSeries = (count, frequency = 'daily') => [
  EVENTS,
  { action: 'create', items: Array.from({ length: count }, () => series(frequency)) },
];
/** @type {(...call: ToolCall) => Case['prepare']} */
const just =
  (...call) =>
  () =>
    call;
/** @type {(call: Call) => Promise<string>} */
async function editedSeries(call) {
  const id = await newEvent(call, series('weekly'));
  await call(...moveOccurrence(id));
  return id;
}
/** @type {(call: Call, count: number) => Promise<string[]>} */
const someEvents = async (call, limit) =>
  idsOf(await call(EVENTS, { action: 'read', ...days(-9, -1), filterCalendar: 'Calendar', limit }));

/** @type {Record<string, Case>} */
export const HELPER_CASES = {
  'Due today': { prepare: just(TASKS, { action: 'read', dueWithin: 'today' }), target: [3, 100] },
  'Finished last week': { prepare: just(TASKS, { action: 'read', completed: true, ...days(-7, -1) }), target: [3, 50] },
  Overdue: { prepare: just(TASKS, { action: 'read', dueWithin: 'overdue' }) },
  'Search reminders': { prepare: just(TASKS, { action: 'read', search: SEARCH_WORD }) },
  'Read a reminder by its short id in a new process': {
    prepare: async (call) => [TASKS, { action: 'read', id: (await openIds(call, 1))[0] }],
    inNewProcess: true,
    target: [3, 10],
  },
  'Read an event by its short id in a new process': {
    prepare: async (call) => [EVENTS, { action: 'read', id: (await someEvents(call, 1))[0] }],
    inNewProcess: true,
    target: [3, 10],
  },
  'A mistyped id of a reminder': { prepare: just(TASKS, { action: 'read', id: 'aaaaaaaaaa' }), isRefused: true },
  'A mistyped id of an event': { prepare: just(EVENTS, { action: 'read', id: 'aaaaaaaaaa' }), isRefused: true },
  'Complete a reminder': {
    prepare: async (call) => [TASKS, { action: 'update', id: (await openIds(call, 1))[0], completed: true }],
    target: [4],
    thenUndo: [],
  },
  'Move 20 reminders': {
    async prepare(call) {
      const ids = idsOf(await call(TASKS, { action: 'read', filterList: 'Work', limit: 20 }));
      return [TASKS, { action: 'update', ids, dueDate: day(3) }];
    },
    target: [30],
    thenUndo: [],
  },
  'Delete 20 reminders': {
    async prepare(call) {
      const ids = idsOf(await call(TASKS, { action: 'read', filterList: 'Home', limit: 20 }));
      return [TASKS, { action: 'delete', ids }];
    },
    thenUndo: [],
  },
  'Shift 20 events': {
    prepare: async (call) => [EVENTS, { action: 'update', ids: await someEvents(call, 20), shift: '15m' }],
    thenUndo: [],
  },
  'Copy 20 reminders': {
    async prepare(call) {
      const ids = idsOf(await call(TASKS, { action: 'read', filterList: 'Work', limit: 20 }));
      return [TASKS, { action: 'copy', ids, shift: '1w', targetList: 'Home' }];
    },
    target: [25],
    thenUndo: [],
  },
  'Copy 20 events': {
    prepare: async (call) => [EVENTS, { action: 'copy', ids: await someEvents(call, 20), startDate: day(21) }],
    target: [25],
    thenUndo: [],
  },
  'Copy 20 occurrences': {
    async prepare(call) {
      const id = await newEvent(call, series('daily', { occurrenceCount: 20 }));
      const items = Array.from({ length: 20 }, (_, index) => ({ id, occurrenceDate: `${day(2 + index)}T06:00` }));
      return [EVENTS, { action: 'copy', items, shift: '4w' }];
    },
    target: [25],
  },
  'Copy a series': {
    prepare: async (call) => [
      EVENTS,
      { action: 'copy', id: await editedSeries(call), span: 'all-events', shift: '1w' },
    ],
    target: [8],
  },
  'Move one occurrence': {
    prepare: async (call) => moveOccurrence(await newEvent(call, series('weekly'))),
    target: [5],
    thenUndo: [5],
  },
  'Move one occurrence of a series that ends': {
    prepare: async (call) => moveOccurrence(await newEvent(call, series('weekly', { occurrenceCount: 9 }))),
    target: [5],
    thenUndo: [5],
  },
  'Move the first occurrence of a series that ends': {
    prepare: async (call) => moveOccurrence(await newEvent(call, series('weekly', { occurrenceCount: 9 })), 2),
    target: [5],
    thenUndo: [5],
  },
  'Delete one occurrence': {
    prepare: async (call) => [
      EVENTS,
      { action: 'delete', id: await newEvent(call, series('weekly')), occurrenceDate: day(9) },
    ],
    thenUndo: [],
  },
  'Rename a series': {
    prepare: async (call) => rename(await newEvent(call, series('weekly'))),
    target: [8],
    thenUndo: [],
  },
  'Rename a series with a moved occurrence': {
    prepare: async (call) => rename(await editedSeries(call)),
    target: [8],
    thenUndo: [],
  },
  'Shift a series with a moved occurrence': {
    prepare: async (call) => [
      EVENTS,
      { action: 'update', id: await editedSeries(call), span: 'all-events', shift: '1d' },
    ],
    thenUndo: [],
  },
  'Split a series': {
    prepare: async (call) => [
      EVENTS,
      {
        action: 'update',
        id: await editedSeries(call),
        occurrenceDate: day(16),
        span: 'future-events',
        title: fresh(),
      },
    ],
    thenUndo: [],
  },
  'Delete a series': {
    prepare: async (call) => [EVENTS, { action: 'delete', id: await editedSeries(call), span: 'all-events' }],
    thenUndo: [],
  },
  'Rename 20 series': {
    async prepare(call) {
      const ids = idsOf(await call(...createSeries(20, 'weekly')));
      return [EVENTS, { action: 'update', ids, span: 'all-events', title: fresh() }];
    },
  },
  'Delete a list of 100': {
    async prepare(call) {
      const [id] = idsOf(await call('reminders_lists', { action: 'create', name: fresh() }));
      await call(TASKS, {
        action: 'create',
        items: Array.from({ length: 100 }, () => ({ title: fresh(), targetList: id })),
      });
      return ['reminders_lists', { action: 'delete', id }];
    },
  },
  'Create 5 daily series': { prepare: () => createSeries(5), thenUndo: [] },
  'Create 50 daily series': { prepare: () => createSeries(50), thenUndo: [] },
  'Create 200 daily series': { prepare: () => createSeries(200) },
  'A day among 200 daily series': { prepare: just(EVENTS, { action: 'read', ...days(3) }) },
  'A mistyped id among 200 daily series': {
    prepare: just(EVENTS, { action: 'read', id: 'aaaaaaaaaa' }),
    isRefused: true,
  },
};
