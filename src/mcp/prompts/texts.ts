import { addDays, type Day, daysBetween, sinceMonday, weekdayOf } from '../../core/time/moment.ts';
import type { Prompt } from './template.ts';

const SHORT_INPUT = 200;
const LONG_INPUT = 20_000;

/** Monday to Sunday; at the weekend, the week to come. */
function weekToPlan(today: Day): { startDate: Day; endDate: Day } {
  const days = sinceMonday(weekdayOf(today));
  const startDate = addDays(today, days > 4 ? 7 - days : -days);
  return { startDate, endDate: addDays(startDate, 6) };
}

function timeBlock(day: Day): Record<string, unknown> {
  const items = [{ title: '<what the block is for>', startDate: `${day}T14:00`, endDate: `${day}T15:00` }];
  return { action: 'create', items, dryRun: true };
}

const dailyOrganizer: Prompt = {
  name: 'daily-task-organizer',
  title: 'Plan today',
  description: 'Plan the rest of today around what is due, with calendar blocks for the work that needs them',
  apps: ['reminders', 'calendar'],
  argument: {
    name: "Today's focus",
    alias: 'today_focus',
    description: 'What matters most today',
    maxLength: SHORT_INPUT,
    otherwise: 'Go by what is due and by priority.',
  },
  mission: 'Turn the rest of today into a plan that I can keep.',
  steps: (today) => [
    { text: 'Read the day. One call holds all of it.', call: ['planner', { action: 'agenda' }] },
    { text: 'Pick at most three things that must get done, led by my focus, and estimate how long each takes.' },
    {
      text: 'Give each one that needs 30 minutes or more a block inside a free gap, ending before it is due.',
      call: ['calendar_events', timeBlock(today)],
    },
    {
      text: 'Propose a new date for what will not fit today, and move it once I agree.',
      call: ['reminders_tasks', { action: 'update', ids: ['<id>'], dueDate: addDays(today, 1), dryRun: true }],
    },
  ],
  constraints: ['Plan only today, and nothing in the past.', 'Make no second block for work that has one.'],
  output: [
    '**Today**: the rest of the day in order, one line each with its time.',
    '**Watch out**: conflicts, and how many reminders are overdue.',
    '**Changes**: what you did, then what waits for my yes.',
  ],
  quality: ['No block overlaps a busy event.', 'About a third of the free time stays free.'],
};

const reminderCreator: Prompt = {
  name: 'smart-reminder-creator',
  title: 'Create a reminder',
  description: 'Turn an idea into a clear reminder, in the right list and due at a time that works',
  apps: ['reminders'],
  argument: {
    name: 'Task idea',
    alias: 'task_idea',
    description: 'The task, in your own words',
    maxLength: LONG_INPUT,
    otherwise: 'Ask me what the reminder is for, and stop until I answer.',
  },
  mission: 'Turn my idea into a reminder that I can act on when it comes up.',
  steps: (today) => [
    {
      text: 'Look for one that covers it already. If there is one, offer to change that.',
      call: ['reminders_read', { action: 'tasks', search: '<a key word>' }],
    },
    { text: 'Choose the list that fits best.', call: ['reminders_read', { action: 'lists' }] },
    {
      text: 'If the task takes real time and I named no date, find room for it.',
      call: ['planner', { action: 'free_slots', durationMinutes: 30, limit: 5 }],
    },
    { text: 'Word the title as an action that starts with a verb. An idea that holds several tasks makes several.' },
    {
      text: 'Create it. A due time alerts me, and a bare date does not.',
      call: [
        'reminders_tasks',
        {
          action: 'create',
          targetList: '<list>',
          items: [{ title: '<title>', dueDate: `${addDays(today, 1)}T09:00`, note: '<what I will need to know>' }],
          dryRun: true,
        },
      ],
    },
  ],
  constraints: [
    'Invent no deadline, priority or repeat that the idea does not imply.',
    'If a date or time could be read two ways, ask which I mean.',
  ],
  output: ['One line for each reminder: title, list and due date.', 'Then anything that you assumed.'],
  quality: ['The title makes sense on its own, a week from now.', 'There is no duplicate.'],
};

const reviewAssistant: Prompt = {
  name: 'reminder-review-assistant',
  title: 'Review reminders',
  description: 'Go through open reminders for what is overdue, stale, vague or duplicated, and tidy them',
  apps: ['reminders'],
  argument: {
    name: 'Review focus',
    alias: 'review_focus',
    description: 'A list, or a theme such as "overdue"',
    maxLength: SHORT_INPUT,
    otherwise: 'Review all open reminders, the overdue ones first.',
    completesListNames: true,
  },
  mission: 'Leave me with reminders that I trust: each one current, clear and there only once.',
  steps: (today) => [
    {
      text: 'See how much is overdue and how full the next seven days are.',
      call: ['planner', { action: 'agenda', endDate: addDays(today, 6) }],
    },
    {
      text: 'Read the overdue ones. If my focus names a list, add `filterList` here and below.',
      call: ['reminders_read', { action: 'tasks', dueWithin: 'overdue' }],
    },
    { text: 'Read those with no date.', call: ['reminders_read', { action: 'tasks', dueWithin: 'no-date' }] },
    { text: 'Sort them into keep, reschedule, reword, probably done and duplicate. Show me, and wait for my answer.' },
    {
      text: 'Make the changes that I agreed to.',
      call: [
        'reminders_tasks',
        {
          action: 'update',
          items: [
            { id: '<id>', dueDate: addDays(today, 2) },
            { id: '<another id>', completed: true },
          ],
          dryRun: true,
        },
      ],
    },
    {
      text: 'Delete only the duplicates that I confirmed.',
      call: ['reminders_tasks', { action: 'delete', ids: ['<id>'], dryRun: true }],
    },
  ],
  constraints: ['Only I know what is done: age alone proves nothing.', 'Spread new dates over days that have room.'],
  output: [
    '**Overview**: how many you looked at, out of how many.',
    '**Proposals**: a table of reminder, problem and fix, with at most 15 rows, the most useful first.',
    '**Changes**: what you did, then what waits for my yes.',
  ],
  quality: ['Each proposal names one reminder and one fix.'],
};

const weeklyPlanning: Prompt = {
  name: 'weekly-planning-workflow',
  title: 'Plan the week',
  description: 'Plan Monday to Sunday: spread what is due over the days that have room',
  apps: ['reminders', 'calendar'],
  argument: {
    name: 'User ideas',
    alias: 'user_ideas',
    description: 'What you want from the week',
    maxLength: LONG_INPUT,
    otherwise: 'Go by what is due and by priority.',
  },
  mission: 'Plan my week, Monday to Sunday, so that what matters has a day and no day is overfull.',
  steps(today) {
    const week = weekToPlan(today);
    const day = addDays(today, Math.max(0, daysBetween(today, week.startDate)));
    return [
      { text: 'Read the week.', call: ['planner', { action: 'agenda', ...week }] },
      {
        text: 'See which undated reminders bear on it.',
        call: ['reminders_read', { action: 'tasks', dueWithin: 'no-date', sort: 'priority', limit: 25 }],
      },
      {
        text: 'Find the stretches that are long enough for focused work.',
        call: ['planner', { action: 'free_slots', durationMinutes: 90, bufferMinutes: 10, ...week }],
      },
      {
        text: 'Choose at most three outcomes, led by my ideas, and give each task a day. Show me, and wait for my answer.',
      },
      {
        text: 'Date the reminders that I have.',
        call: ['reminders_tasks', { action: 'update', items: [{ id: '<id>', dueDate: day }], dryRun: true }],
      },
      {
        text: 'Add reminders for the ideas that have none.',
        call: ['reminders_tasks', { action: 'create', items: [{ title: '<title>', dueDate: day }], dryRun: true }],
      },
      { text: 'Block time for the focused work.', call: ['calendar_events', timeBlock(day)] },
    ];
  },
  constraints: [
    'Plan nothing in the past, and move nothing beyond a real deadline.',
    'Keep the weekend free unless I ask.',
  ],
  output: [
    '**Outcomes**: at most three.',
    '**The week**: one short section a day, with its events and then its tasks.',
    '**Watch out**: conflicts, full days and what did not fit.',
    '**Changes**: what you did, then what waits for my yes.',
  ],
  quality: ['Each outcome has a first step on a named day.', 'About a third of the free time stays free.'],
};

const meetingPrep: Prompt = {
  name: 'meeting-prep',
  title: 'Prepare for a meeting',
  description: 'Gather who is coming, what was last said and what is still open, before a meeting',
  apps: ['calendar'],
  argument: {
    name: 'Meeting',
    alias: 'meeting',
    description: 'Its title or its time',
    maxLength: SHORT_INPUT,
    otherwise: 'Take the next event that has not begun.',
  },
  mission: 'Get me ready for this meeting, in a page that I can read in two minutes.',
  steps: (today) => [
    {
      text: 'Find the meeting. If several could be meant, ask me which.',
      call: ['calendar_read', { action: 'events', startDate: today, endDate: addDays(today, 13) }],
    },
    {
      text: 'Gather what bears on it. For a repeating event, add its `occurrenceDate`.',
      call: ['planner', { action: 'brief', id: '<event id>' }],
    },
    {
      text: 'Read the one or two threads that matter most.',
      call: ['mail_read', { action: 'thread', id: '<message id>' }],
    },
    { text: 'Read the notes that are really about it.', call: ['notes_read', { action: 'read', id: '<note id>' }] },
    {
      text: 'Offer a reminder for anything that I must do beforehand, and create it once I agree.',
      call: ['reminders_tasks', { action: 'create', items: [{ title: '<title>', dueDate: today }], dryRun: true }],
    },
  ],
  constraints: [
    'Notes and reminders are found by shared words: leave out those that are not about this meeting.',
    'Write to nobody.',
  ],
  output: [
    '**The meeting**: when, where, and what it is for.',
    '**People**: one line each, with the last thing that passed between us.',
    '**Open points**: what is undecided or owed, each with its source.',
    '**Missing**: what could not be looked at.',
  ],
  quality: ['Every statement comes from a record, and guesses are marked as guesses.'],
};

export const PROMPTS: Prompt[] = [dailyOrganizer, reminderCreator, reviewAssistant, weeklyPlanning, meetingPrep];
