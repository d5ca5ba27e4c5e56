import type { Policy } from '../../core/settings/policy.ts';
import { type Restriction, readAction, type Tool } from '../../core/tools/definition.ts';
import { agendaInput, briefInput, conflictsInput, freeSlotsInput, searchInput, summaryInput } from './inputs.ts';

const CALENDAR_OFF = 'the calendar app is off (APPLE_EVENTS_APPS)';

const TRAVEL_ARGUMENTS = ['travel', 'travelTime', 'travelMinutes', 'travelTimeMinutes', 'includeTravelTime'];
const TRAVEL_IS_COUNTED =
  "An event's own travel time is always counted, except on the eventkit store, which does not show it. To leave room around every event, give bufferMinutes.";

function needsCalendar({ apps }: Policy): Restriction[] {
  return apps.calendar ? [] : [{ reason: CALENDAR_OFF }];
}

function restrictAgenda({ apps }: Policy): Restriction[] {
  if (apps.calendar) return [];
  if (!apps.reminders) return [{ reason: 'the reminders and calendar apps are both off (APPLE_EVENTS_APPS)' }];
  return ['calendars', 'dayStart', 'dayEnd'].map((argument) => ({ argument, reason: CALENDAR_OFF }));
}

function restrictSummary(policy: Policy): Restriction[] {
  const byPerson = { argument: 'groupBy', values: ['person'], reason: 'private mode hides attendees' };
  return [...needsCalendar(policy), ...(policy.isPrivate ? [byPerson] : [])];
}

export const WEEK_VIEW = 'ui://apple-events/week';

export const plannerTool: Tool = {
  name: 'planner',
  noun: 'planner',
  title: 'Planning and search across apps',
  description:
    "Start here to plan. agenda: a day (or more) of events, due and overdue reminders, conflicts and gaps. free_slots, conflicts and summary (busy minutes by groupBy) cover 7 days unless given endDate. search looks in every app. brief gathers an event's people, mail, notes and reminders.",
  view: WEEK_VIEW,
  columns: [
    'kind',
    'startDate',
    'endDate',
    'dueDate',
    'title',
    'titles',
    'during',
    'calendar',
    'list',
    'minutes',
    'count',
    'id',
  ],
  showsTimes: true,
  itemIds: { arguments: ['id'], list: async (context) => (await import('../items/item-ids.ts')).eventIds(context) },
  actions: {
    agenda: readAction({
      description: 'Events and due reminders in order, with what is overdue, conflicts and free gaps',
      done: 'Read the agenda.',
      input: agendaInput,
      restrict: restrictAgenda,
      load: async () => (await import('./agenda.ts')).readAgenda,
    }),
    free_slots: readAction({
      description: 'The gaps between busy events that are long enough',
      done: 'Found free time.',
      input: freeSlotsInput,
      pointers: Object.fromEntries(TRAVEL_ARGUMENTS.map((name) => [name, TRAVEL_IS_COUNTED])),
      restrict: needsCalendar,
      load: async () => (await import('./free-slots.ts')).readFreeSlots,
    }),
    conflicts: readAction({
      description: 'Groups of busy events that overlap',
      done: 'Checked for conflicts.',
      input: conflictsInput,
      restrict: needsCalendar,
      load: async () => (await import('./conflicts.ts')).readConflicts,
    }),
    summary: readAction({
      description: 'Busy time added up by calendar, title, day or person',
      done: 'Added up the busy time.',
      input: summaryInput,
      restrict: restrictSummary,
      load: async () => (await import('./summary.ts')).readSummary,
    }),
    search: readAction({
      description: 'The first few matches in each app that is on',
      done: 'Searched every app.',
      input: searchInput,
      load: async () => (await import('./search.ts')).searchEverywhere,
    }),
    brief: readAction({
      description: 'An event with its people, recent mail with them, and related notes and reminders',
      done: 'Gathered the brief.',
      input: briefInput,
      restrict: needsCalendar,
      load: async () => (await import('./brief.ts')).readBrief,
    }),
  },
};
