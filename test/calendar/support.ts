import { FIRST, onEveryStore } from '../contract/world.ts';

export const TOOL = 'calendar_events';

/** Runs on every store, in one zone each. `calls` are short forms of the event tool. */
export function withEvents(define) {
  onEveryStore('calendar_calendars', (world) => define(world, callsOf(world)), { zones: ['America/New_York'] });
}

export function callsOf(world) {
  const list = (input) => world.server.all(TOOL, { startDate: '2027-01-01', endDate: '2027-12-31', ...input });
  return {
    list,
    create: (title, startDate, input) =>
      world.server.one(TOOL, { action: 'create', targetCalendar: FIRST, title, startDate, ...input }),
    update: (input) => world.server.call(TOOL, { action: 'update', ...input }),
    refusal: (action, input) => world.server.refusal(TOOL, { action, ...input }),
    /** Each occurrence of the year, as `03-10T09:00`. */
    starts: async (input) => (await list(input)).map(({ startDate }) => startDate.slice(5, 16)),
    days: async (input) => (await list(input)).map(({ startDate }) => startDate.slice(5, 10)),
  };
}

/** An event's start and end on the wall clock. */
export const span = ({ startDate, endDate }) => `${startDate.slice(5, 16)} ${endDate.slice(5, 16)}`;
