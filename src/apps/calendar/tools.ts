import { type Policy, policyOf } from '../../core/settings/policy.ts';
import { type Restriction, readAction, type Tool, writeAction } from '../../core/tools/definition.ts';
import { createInput, deleteInput, exportInput, importInput, readInput, updateInput } from './inputs.ts';

export const NO_SERIES_WRITES = 'private mode changes a repeating event only one occurrence at a time';

function restrictSpan({ isPrivate }: Policy): Restriction[] {
  return isPrivate ? [{ argument: 'span', values: ['future-events', 'all-events'], reason: NO_SERIES_WRITES }] : [];
}

function restrictRepeats({ isPrivate }: Policy): Restriction[] {
  const repeats = [
    { argument: 'recurrence' },
    { argument: 'recurrenceRules' },
    { argument: 'clearRecurrence' },
    { argument: 'clear', values: ['recurrence'] },
  ];
  return isPrivate ? repeats.map((each) => ({ ...each, reason: NO_SERIES_WRITES })) : [];
}

function restrictUpdate(policy: Policy): Restriction[] {
  const restrictions = [...restrictSpan(policy), ...restrictRepeats(policy)];
  if (policy.isPrivate) restrictions.push({ argument: 'attendees', reason: 'private mode never sends invitations' });
  if (!policyOf(policy, 'calendar').details) {
    const reason = 'it would replace text that is hidden (CALENDAR_ALLOW_DETAILS)';
    const values = ['note', 'location', 'structuredLocation', 'url'];
    restrictions.push(
      { argument: 'clear', values, reason },
      ...[...values, 'appendNote'].map((argument) => ({ argument, reason })),
    );
  }
  return restrictions;
}

export function restrictImport({ isPrivate }: Policy): Restriction[] {
  return isPrivate ? [{ reason: 'private mode never imports' }] : [];
}

export const eventsTool: Tool = {
  name: 'calendar_events',
  noun: 'events',
  title: 'Calendar events',
  app: 'calendar',
  openWorld: true,
  description:
    'Read, create, update, delete, import and export events. read covers 14 days unless given both dates. Bare dates make an all-day event. Changing a repeating event needs occurrenceDate, span, or both.',
  unadvertised: ['recurrenceRules', 'clearAlarms', 'clearRecurrence', 'isAllDay', 'addAlarms', 'filterAccount'],
  columns: ['startDate', 'endDate', 'title', 'calendar', 'location', 'id'],
  actions: {
    read: readAction({
      description: 'List the events in a window, or read one by id',
      done: 'Read calendar events.',
      input: readInput,
      load: async () => (await import('./read.ts')).readEvents,
    }),
    create: writeAction({
      description: 'Create an event or a series',
      done: 'Created calendar event.',
      effect: 'write',
      input: createInput,
      bulk: {},
      restrict: restrictRepeats,
      load: async () => (await import('./create.ts')).planCreate,
    }),
    update: writeAction({
      description: 'Change or move an event, one occurrence or a series; or invite people',
      done: 'Updated calendar event.',
      effect: 'write',
      input: updateInput,
      bulk: { idArgument: 'id' },
      restrict: restrictUpdate,
      load: async () => (await import('./update.ts')).planUpdate,
    }),
    delete: writeAction({
      description: 'Delete an event, one occurrence, all later ones or a series',
      done: 'Deleted calendar event.',
      effect: 'delete',
      input: deleteInput,
      bulk: { idArgument: 'id' },
      restrict: restrictSpan,
      load: async () => (await import('./delete.ts')).planDelete,
    }),
    import: writeAction({
      description: 'Add the events of an iCalendar file, skipping those already there and inviting nobody',
      done: 'Imported calendar events.',
      effect: 'write',
      input: importInput,
      restrict: restrictImport,
      load: async () => (await import('../transfer/import-events.ts')).planEventImport,
    }),
    export: readAction({
      description: 'Give one event, those in a window, or with neither all of them, as an iCalendar file',
      done: 'Exported calendar events.',
      input: exportInput,
      load: async () => (await import('../transfer/export-events.ts')).exportEvents,
    }),
  },
};
