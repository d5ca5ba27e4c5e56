/** Import and export are actions of the reminders tool and of the events tool. */
import type { Policy } from '../../core/settings/policy.ts';
import { type Restriction, readAction, type Tool, writeAction } from '../../core/tools/definition.ts';
import { eventExportInput, eventImportInput, reminderExportInput, reminderImportInput } from './inputs.ts';

function restrictImport({ isPrivate }: Policy): Restriction[] {
  return isPrivate ? [{ reason: 'private mode never imports' }] : [];
}

const eventActions: Tool['actions'] = {
  import: writeAction({
    description: 'Add the events of an iCalendar file, or update or cancel those imported before. It invites nobody',
    done: 'Imported calendar events.',
    effect: 'write',
    input: eventImportInput,
    restrict: (policy) => [
      ...restrictImport(policy),
      ...(policy.apps.mail ? [] : [{ argument: 'messageId', reason: 'the mail app is off (APPLE_EVENTS_APPS)' }]),
    ],
    load: async () => (await import('./import-events.ts')).planEventImport,
  }),
  export: readAction({
    description: 'Give one event, those in a window, or with neither all of them, as an iCalendar file',
    done: 'Exported calendar events.',
    input: eventExportInput,
    isZoneFixed: true,
    load: async () => (await import('./export-events.ts')).exportEvents,
  }),
};

const reminderActions: Tool['actions'] = {
  import: writeAction({
    description: 'Add the to-dos of an iCalendar file',
    done: 'Imported reminders.',
    effect: 'write',
    input: reminderImportInput,
    restrict: restrictImport,
    load: async () => (await import('./import-reminders.ts')).planReminderImport,
  }),
  export: readAction({
    description: 'Give reminders, completed ones included, as an iCalendar file',
    done: 'Exported reminders.',
    input: reminderExportInput,
    isZoneFixed: true,
    load: async () => (await import('./export-reminders.ts')).exportReminders,
  }),
};

const ACTIONS: Record<string, Tool['actions']> = { calendar_events: eventActions, reminders_tasks: reminderActions };

export function withTransfers(tool: Tool): Tool {
  return { ...tool, actions: { ...tool.actions, ...ACTIONS[tool.name] } };
}
