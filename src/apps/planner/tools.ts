import type { Policy } from '../../core/settings/policy.ts';
import { type Restriction, readAction, type Tool } from '../../core/tools/definition.ts';
import { agendaInput, conflictsInput, freeSlotsInput } from './inputs.ts';

const CALENDAR_OFF = 'the calendar app is off (APPLE_EVENTS_APPS)';

function needsCalendar({ apps }: Policy): Restriction[] {
  return apps.calendar ? [] : [{ reason: CALENDAR_OFF }];
}

function restrictAgenda({ apps }: Policy): Restriction[] {
  if (apps.calendar) return [];
  if (!apps.reminders) return [{ reason: 'the reminders and calendar apps are both off (APPLE_EVENTS_APPS)' }];
  return ['calendars', 'dayStart', 'dayEnd'].map((argument) => ({ argument, reason: CALENDAR_OFF }));
}

export const WEEK_VIEW = 'ui://apple-events/week';

export const plannerTool: Tool = {
  name: 'planner',
  noun: 'planner',
  title: 'Agenda, free time and conflicts',
  description:
    'Start here to plan. agenda: a day (or more) of events, due and overdue reminders, conflicts and gaps. Other actions cover 7 days unless given endDate.',
  view: WEEK_VIEW,
  columns: ['kind', 'startDate', 'endDate', 'dueDate', 'title', 'titles', 'calendar', 'list', 'minutes', 'count'],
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
  },
};
