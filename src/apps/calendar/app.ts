import type { AppDefinition } from '../definition/app.ts';
import { calendarsTool, eventsTool } from './tools.ts';

export const calendarApp: AppDefinition = {
  title: 'Calendar',
  tools: [eventsTool, calendarsTool],
  settings: {
    allowlistVariable: 'CALENDAR_CALENDARS',
    allowlistNoun: 'calendars',
    needsAllowlist: 'in private mode',
    detailsVariable: 'CALENDAR_ALLOW_DETAILS',
    deleteVariable: 'CALENDAR_ALLOW_DELETE',
    maxResults: 1_000,
  },
  check: async ({ settings }, isGranted) =>
    (await import('../collections/check-store.ts')).checkStore(settings, 'calendar', isGranted),
};
