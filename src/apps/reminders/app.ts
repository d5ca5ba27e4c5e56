import type { AppDefinition } from '../definition/app.ts';
import { listsTool, subtasksTool, tasksTool } from './tools.ts';

export const remindersApp: AppDefinition = {
  title: 'Reminders',
  tools: [tasksTool, listsTool, subtasksTool],
  settings: {
    allowlistVariable: 'REMINDERS_LISTS',
    allowlistNoun: 'lists',
    needsAllowlist: 'never',
    detailsVariable: 'REMINDERS_ALLOW_NOTES',
    deleteVariable: 'REMINDERS_ALLOW_DELETE',
  },
  check: async ({ settings }, isGranted) => (await import('./check.ts')).checkReminders(settings, isGranted),
};
