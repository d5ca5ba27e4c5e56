import { type Policy, policyOf } from '../../core/settings/policy.ts';
import {
  type ReadToolHeading,
  type Restriction,
  readAction,
  type Tool,
  writeAction,
} from '../../core/tools/definition.ts';
import { readCalendarsInput } from '../collections/inputs.ts';
import { collectionWrites } from '../collections/tools.ts';
import { datePointers } from '../items/copies/pointers.ts';
import { refuseImpossible } from '../items/impossible/requests.ts';
import { changeDatesHidden, NO_SERIES_WRITES } from '../items/restrictions.ts';
import { copyInput, createInput, deleteInput, readInput, updateInput } from './inputs.ts';

function restrictSpan({ isPrivate }: Policy): Restriction[] {
  return isPrivate ? [{ argument: 'span', values: ['future-events', 'all-events'], reason: NO_SERIES_WRITES }] : [];
}

function restrictDelete(policy: Policy): Restriction[] {
  const stretch = ['startDate', 'endDate'].map((argument) => ({ argument, reason: NO_SERIES_WRITES }));
  return [...restrictSpan(policy), ...(policy.isPrivate ? stretch : [])];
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

const NO_PEOPLE = 'private mode hides who is invited';

function restrictRead(policy: Policy): Restriction[] {
  return [...changeDatesHidden(policy), ...(policy.isPrivate ? [{ argument: 'myStatus', reason: NO_PEOPLE }] : [])];
}

function restrictCreate(policy: Policy): Restriction[] {
  const inviting = { argument: 'attendees', reason: 'private mode never sends invitations' };
  return [...restrictRepeats(policy), ...(policy.isPrivate ? [inviting] : [])];
}

function restrictUpdate(policy: Policy): Restriction[] {
  const restrictions = [...restrictSpan(policy), ...restrictCreate(policy)];
  if (policy.isPrivate) restrictions.push({ argument: 'response', reason: NO_PEOPLE });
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

const readTool: ReadToolHeading = {
  name: 'calendar_read',
  title: 'Read the calendar',
  description:
    'Read Apple Calendar. events: those of 14 days unless given endDate, or one by id; a search without dates covers two years each way. Dates may be phrases such as "next week". calendars: the calendars, and with dates their event counts. export: iCalendar text.',
};

export const eventsTool: Tool = {
  name: 'calendar_events',
  noun: 'events',
  title: 'Calendar events',
  app: 'calendar',
  openWorld: true,
  readTool,
  description:
    'Create, change, copy, delete or import events. Dates are ISO or phrases such as "friday noon". A bare date keeps an event\'s time; two make it all-day. Changing a repeating event needs occurrenceDate, span, or both; delete with startDate and endDate skips that stretch. copy puts the earliest of ids on startDate and keeps their spacing.',
  unadvertised: ['recurrenceRules', 'clearAlarms', 'clearRecurrence', 'addAlarms', 'filterAccount'],
  showsTimes: true,
  refuseImpossible: (given, unknown) => refuseImpossible('calendar', given, unknown),
  itemIds: { arguments: ['id'], list: async (context) => (await import('../items/item-ids.ts')).eventIds(context) },
  loadReplyFormatter: async () => (await import('../items/replies.ts')).itemReply,
  columns: ['startDate', 'endDate', 'title', 'calendar', 'location', 'id'],
  actions: {
    read: readAction({
      description: 'List the events in a window, or read one by id',
      done: 'Read calendar events.',
      listedAs: 'events',
      input: readInput,
      restrict: restrictRead,
      load: async () => (await import('./read/read.ts')).readEvents,
    }),
    create: writeAction({
      description: 'Create an event or a series',
      done: 'Created calendar event.',
      effect: 'write',
      input: createInput,
      bulk: {},
      restrict: restrictCreate,
      load: async () => (await import('./write/create.ts')).planCreate,
    }),
    update: writeAction({
      description: 'Change or move an event, one occurrence or a series; invite people, or answer an invitation',
      done: 'Updated calendar event.',
      effect: 'write',
      input: updateInput,
      bulk: { idArgument: 'id' },
      restrict: restrictUpdate,
      load: async () => (await import('./write/update.ts')).planUpdate,
    }),
    copy: writeAction({
      description: 'Copy events, occurrences or a series, to another time or calendar. It invites nobody',
      done: 'Copied calendar event.',
      effect: 'write',
      input: copyInput,
      pointers: {
        ...datePointers('startDate'),
        attendees: 'A copy invites nobody. Make it first, and then update it with attendees.',
      },
      bulk: { idArgument: 'id', groupArgument: 'startDate' },
      restrict: (policy) => [...restrictSpan(policy), ...restrictRepeats(policy)],
      load: async () => (await import('./copy/plan.ts')).planCopy,
    }),
    delete: writeAction({
      description: 'Delete an event, one occurrence, those in a stretch of time, all later ones or a series',
      done: 'Deleted calendar event.',
      effect: 'delete',
      input: deleteInput,
      bulk: { idArgument: 'id' },
      restrict: restrictDelete,
      load: async () => (await import('./write/delete.ts')).planDelete,
    }),
  },
};

export const calendarsTool: Tool = {
  name: 'calendar_calendars',
  noun: 'calendars',
  title: 'Calendars',
  app: 'calendar',
  readTool,
  description: 'Create, rename or delete calendars, by name or id. delete takes their events too.',
  unadvertised: ['filterAccount'],
  columns: ['title', 'name', 'eventCount', 'account', 'color', 'id'],
  actions: {
    read: readAction({
      description: 'List the calendars; with dates, those that have events then',
      done: 'Read calendars.',
      listedAs: 'calendars',
      input: readCalendarsInput,
      load: async () => (await import('./read/calendars.ts')).readCalendars,
    }),
    ...collectionWrites('calendar', 'calendar'),
  },
};
