import { type Policy, policyOf } from '../../core/settings/policy.ts';
import {
  type ItemIds,
  type ReadToolHeading,
  type Restriction,
  readAction,
  type Tool,
  writeAction,
} from '../../core/tools/definition.ts';
import { readListsInput } from '../collections/inputs.ts';
import { collectionWrites } from '../collections/tools.ts';
import { datePointers } from '../items/copies/pointers.ts';
import { refuseImpossible } from '../items/impossible/requests.ts';
import { changeDatesHidden } from '../items/restrictions.ts';
import { copyInput, createInput, deleteInput, readInput, subtaskInputs, updateInput } from './inputs.ts';

const NOTES_HIDDEN = 'notes, and the URL, tags and checklist kept in them, are hidden (REMINDERS_ALLOW_NOTES)';

/** Restrictions that apply while notes are hidden. One that names no argument forbids the whole action. */
function needsNotes(...restrictions: Omit<Restriction, 'reason'>[]): (policy: Policy) => Restriction[] {
  return (policy) =>
    policyOf(policy, 'reminders').details ? [] : restrictions.map((each) => ({ ...each, reason: NOTES_HIDDEN }));
}

const reminderIds: ItemIds = {
  arguments: ['id', 'parentId', 'reminderId'],
  list: async (context) => (await import('../items/item-ids.ts')).reminderIds(context),
};

const readTool: ReadToolHeading = {
  name: 'reminders_read',
  title: 'Read reminders',
  description:
    'Read Apple Reminders. tasks: open reminders, soonest first, or one by id; filters combine, and dates may be phrases such as "last week". lists: the lists. subtasks: the checklist of reminderId. export: iCalendar text.',
};

export const tasksTool: Tool = {
  name: 'reminders_tasks',
  noun: 'reminders',
  title: 'Reminders',
  app: 'reminders',
  readTool,
  description:
    'Create, change, complete, copy, delete or import reminders. Dates are ISO or phrases such as "friday 5pm" or "last day of the month". Completing a repeating one moves it to its next due date. A copy is open and unticked; of ids, the earliest gets dueDate.',
  unadvertised: [
    'recurrenceRules',
    'clearAlarms',
    'clearRecurrence',
    'clearLocationTrigger',
    'location',
    'completionDate',
  ],
  itemIds: reminderIds,
  showsTimes: true,
  refuseImpossible: (given, unknown) => refuseImpossible('reminders', given, unknown),
  loadReplyFormatter: async () => (await import('./reply.ts')).reminderReply,
  columns: ['isCompleted', 'title', 'dueDate', 'list', 'priority', 'tags', 'id'],
  actions: {
    read: readAction({
      description: 'List reminders, or read one by id',
      done: 'Read reminders.',
      listedAs: 'tasks',
      input: readInput,
      trueOnly: {
        filterFlagged: 'A flagged reminder has isFlagged.',
        filterRecurring: 'A repeating reminder has recurrenceRules.',
        filterLocationBased: 'A reminder with a place has locationTrigger.',
      },
      restrict: (policy) => [...needsNotes({ argument: 'filterTags' })(policy), ...changeDatesHidden(policy)],
      load: async () => (await import('./read.ts')).readReminders,
    }),
    create: writeAction({
      description: 'Create a reminder',
      done: 'Created reminder.',
      effect: 'write',
      input: createInput,
      bulk: {},
      load: async () => (await import('./create.ts')).planCreate,
    }),
    update: writeAction({
      description: 'Change, complete or move a reminder',
      done: 'Updated reminder.',
      effect: 'write',
      input: updateInput,
      pointers: { subtasks: 'Add to its checklist with reminders_subtasks: action "create", reminderId and items.' },
      resets: {
        completed: { field: 'isCompleted', instead: 'clear: ["completed"]' },
        flagged: { field: 'isFlagged', instead: 'clear: ["flagged"]' },
        priority: { field: 'priority', instead: 'clear: ["priority"]' },
      },
      bulk: { idArgument: 'id' },
      restrict: needsNotes(
        ...[
          'note',
          'appendNote',
          'url',
          'tags',
          'addTags',
          'removeTags',
          'location',
          'locationTrigger',
          'clearLocationTrigger',
        ].map((argument) => ({ argument })),
        { argument: 'clear', values: ['note', 'url', 'tags', 'subtasks', 'location', 'locationTrigger'] },
      ),
      load: async () => (await import('./update.ts')).planUpdate,
    }),
    copy: writeAction({
      description: 'Copy reminders, open and with their checklists unticked, to another date or list',
      done: 'Copied reminder.',
      effect: 'write',
      input: copyInput,
      pointers: {
        ...datePointers('dueDate'),
        filterList: 'To copy a whole list, read it with showCompleted: true, and give its reminders as ids.',
      },
      bulk: { idArgument: 'id', groupArgument: 'dueDate' },
      load: async () => (await import('./copy/plan.ts')).planCopy,
    }),
    delete: writeAction({
      description: 'Delete a reminder',
      done: 'Deleted reminder.',
      effect: 'delete',
      input: deleteInput,
      bulk: { idArgument: 'id' },
      load: async () => (await import('./delete.ts')).planDelete,
    }),
  },
};

const checklistWrite = { effect: 'write', restrict: needsNotes({}), bulk: { idArgument: 'subtaskId' } } as const;

export const subtasksTool: Tool = {
  name: 'reminders_subtasks',
  noun: 'subtasks',
  title: 'Reminder checklists',
  app: 'reminders',
  readTool,
  description: "Change the checklist kept in a reminder's notes. Every action needs reminderId; ids are subtask ids.",
  itemIds: reminderIds,
  columns: ['isCompleted', 'title', 'id', 'subtaskId', 'order'],
  actions: {
    read: readAction({
      description: "Read a reminder's checklist",
      done: 'Read reminder subtasks.',
      listedAs: 'subtasks',
      input: subtaskInputs.read,
      restrict: needsNotes({}),
      load: async () => (await import('./subtasks.ts')).readChecklist,
    }),
    create: writeAction({
      ...checklistWrite,
      description: 'Add a subtask at the end',
      done: 'Created subtask.',
      input: subtaskInputs.create,
      bulk: {},
      load: async () => (await import('./subtasks.ts')).planCreate,
    }),
    update: writeAction({
      ...checklistWrite,
      description: 'Retitle, tick or untick a subtask',
      done: 'Updated subtask.',
      input: subtaskInputs.update,
      resets: { completed: { field: 'isCompleted', instead: 'action "toggle"' } },
      load: async () => (await import('./subtasks.ts')).planUpdate,
    }),
    delete: writeAction({
      ...checklistWrite,
      description: 'Remove a subtask',
      done: 'Deleted subtask.',
      effect: 'delete',
      input: subtaskInputs.one,
      load: async () => (await import('./subtasks.ts')).planDelete,
    }),
    toggle: writeAction({
      ...checklistWrite,
      description: 'Flip a subtask between open and done',
      done: 'Updated subtask completion.',
      input: subtaskInputs.one,
      load: async () => (await import('./subtasks.ts')).planToggle,
    }),
    reorder: writeAction({
      ...checklistWrite,
      description: 'Put the subtasks in a new order',
      done: 'Reordered subtasks.',
      input: subtaskInputs.reorder,
      bulk: undefined,
      load: async () => (await import('./subtasks.ts')).planReorder,
    }),
  },
};

export const listsTool: Tool = {
  name: 'reminders_lists',
  noun: 'lists',
  title: 'Reminder lists',
  app: 'reminders',
  readTool,
  description: 'Create, rename or delete reminder lists, by name or id. delete takes their reminders too.',
  columns: ['title', 'name', 'account', 'color', 'id'],
  actions: {
    read: readAction({
      description: 'List the reminder lists',
      done: 'Read reminder lists.',
      listedAs: 'lists',
      input: readListsInput,
      load: async () => (await import('../collections/read.ts')).readLists,
    }),
    ...collectionWrites('reminders', 'reminder list'),
  },
};
