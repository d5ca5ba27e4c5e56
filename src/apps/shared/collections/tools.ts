/** Reminder lists and calendars behave alike, so one set of handlers serves both tools. */
import type { Policy } from '../../../core/settings/policy.ts';
import { type Action, type Restriction, readAction, type Tool, writeAction } from '../../../core/tools/definition.ts';
import type { StoreApp } from '../../../stores/open.ts';
import { createInput, deleteInput, readCalendarsInput, readListsInput, updateInput } from './inputs.ts';

export const NO_COLLECTION_WRITES = 'private mode never changes lists or calendars';

function restrict({ isPrivate }: Policy): Restriction[] {
  return isPrivate ? [{ reason: NO_COLLECTION_WRITES }] : [];
}

function writes(app: StoreApp, noun: string): Record<string, Action> {
  return {
    create: writeAction({
      description: `Create a ${noun}`,
      done: `Created ${noun}.`,
      effect: 'write',
      input: createInput,
      bulk: {},
      restrict,
      load: async () => (await import('./write.ts')).planCreate.bind(null, app),
    }),
    update: writeAction({
      description: `Rename or recolour a ${noun}`,
      done: `Updated ${noun}.`,
      effect: 'write',
      input: updateInput,
      bulk: { idArgument: 'id' },
      restrict,
      load: async () => (await import('./write.ts')).planUpdate.bind(null, app),
    }),
    delete: writeAction({
      description: `Delete a ${noun} and everything in it`,
      done: `Deleted ${noun}.`,
      effect: 'delete',
      input: deleteInput,
      bulk: { idArgument: 'id' },
      restrict,
      load: async () => (await import('./write.ts')).planDelete.bind(null, app),
    }),
  };
}

export const listsTool: Tool = {
  name: 'reminders_lists',
  noun: 'lists',
  title: 'Reminder lists',
  app: 'reminders',
  description: 'Reminder lists, by name or id. delete takes their reminders too.',
  columns: ['title', 'name', 'account', 'color', 'id'],
  actions: {
    read: readAction({
      description: 'List the reminder lists',
      done: 'Read reminder lists.',
      input: readListsInput,
      load: async () => (await import('./read.ts')).readLists,
    }),
    ...writes('reminders', 'reminder list'),
  },
};

export const calendarsTool: Tool = {
  name: 'calendar_calendars',
  noun: 'calendars',
  title: 'Calendars',
  app: 'calendar',
  description: 'Calendars, by name or id. delete takes their events too.',
  unadvertised: ['filterAccount'],
  columns: ['title', 'name', 'eventCount', 'account', 'color', 'id'],
  actions: {
    read: readAction({
      description: 'List the calendars; with dates, those that have events then',
      done: 'Read calendars.',
      input: readCalendarsInput,
      load: async () => (await import('./read.ts')).readCalendars,
    }),
    ...writes('calendar', 'calendar'),
  },
};
