import type { AppDefinition } from '../shared/definition.ts';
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
    (await import('../shared/checks/store.ts')).checkStore(settings, 'calendar', isGranted),
};
