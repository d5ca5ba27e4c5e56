import * as z from 'zod';
import { date, detail, LIMITS, list, paging, reference, search, text, title } from '../../core/tools/arguments.ts';
import {
  alarms,
  changedSince,
  location,
  locationTrigger,
  note,
  olderSpellings,
  rule,
  shift,
  url,
} from '../items/inputs.ts';

const tag = text(100).regex(/^#?[\p{L}\p{M}\p{N}_-]+$/u, 'a tag holds letters, digits, _ and - only');
const tags = list(tag).optional();
/** A note can hold tags that we would not write, such as `[#big plan]`. */
const storedTags = list(text(LIMITS.title)).optional();
const subtaskTitle = title.regex(/^[^\n\r\t]*$/, 'must be one line, with no tabs').trim();

export const CLEARABLE = [
  'dueDate',
  'startDate',
  'note',
  'url',
  'priority',
  'tags',
  'subtasks',
  'alarms',
  'recurrence',
  'locationTrigger',
  'location',
  'completed',
  'flagged',
] as const;

export const readInput = z.object({
  id: reference.optional(),
  filterList: reference.optional(),
  showCompleted: z.boolean().optional().describe('Include completed'),
  completed: z.boolean().optional().describe('Only completed ones; the dates then bound completion'),
  changedSince,
  search: search.optional().describe('In title and notes'),
  dueWithin: z.enum(['today', 'tomorrow', 'this-week', 'overdue', 'no-date']).optional(),
  startDate: date.optional().describe('Due from'),
  endDate: date.optional().describe('Due until, included'),
  filterPriority: z.enum(['high', 'medium', 'low', 'none']).optional(),
  filterRecurring: z.boolean().optional(),
  filterLocationBased: z.boolean().optional(),
  filterTags: storedTags.describe('Has all'),
  filterFlagged: z.boolean().optional(),
  filterSection: reference.optional(),
  parentId: reference.optional().describe('Only its nested reminders'),
  sort: z.enum(['due', 'priority', 'title']).optional(),
  ...paging,
  detail,
});

const fields = {
  title: title.optional(),
  dueDate: date.optional().describe('A time alerts; on update a bare date keeps the time'),
  isAllDay: z.boolean().optional(),
  timezone: text(100).optional(),
  startDate: date.optional().describe('When work on it starts'),
  note: note.optional().describe('Replaces the text; tags and checklist stay'),
  url: url.optional(),
  priority: z.int().min(0).max(9).optional().describe('0 none, 1 high, 5 medium, 9 low'),
  completed: z.boolean().optional().describe('Completes or reopens'),
  flagged: z.boolean().optional(),
  targetList: reference.optional().describe('The list it goes to'),
  tags: tags.describe('Replaces all'),
  alarms: alarms.optional().describe('Minutes before due'),
  recurrence: rule.optional(),
  locationTrigger: locationTrigger
    .partial({ latitude: true, longitude: true })
    .optional()
    .describe('title alone reuses a known place; never guess coordinates'),
  clear: list(z.enum(CLEARABLE)).optional().describe('Fields to remove'),
  ...olderSpellings,
  clearLocationTrigger: z.boolean().optional(),
  location: location.optional(),
  completionDate: date.optional(),
  parentId: reference.optional().describe('Nests under it, if set up'),
};

export const createInput = z.object({
  ...fields,
  title,
  subtasks: list(subtaskTitle).optional().describe('Checklist of a new reminder'),
});
const span = z.enum(['this-occurrence', 'all-occurrences']).optional().describe('To move or skip a repeating one');
const occurrenceDate = date.optional().describe('Picks a later repeat by its due date');

export const updateInput = z.object({
  id: reference,
  ...fields,
  shift,
  span,
  occurrenceDate,
  appendNote: note.optional(),
  addTags: tags,
  removeTags: storedTags,
});
export const copyInput = updateInput.omit({ parentId: true }).extend({ subtasks: createInput.shape.subtasks });
export const deleteInput = z.object({ id: reference, span, occurrenceDate });

const reminderId = reference;
const subtaskId = reference;

export const subtaskInputs = {
  read: z.object({ reminderId, cursor: paging.cursor, detail: z.boolean().optional() }),
  create: z.object({ reminderId, title: subtaskTitle, completed: z.boolean().optional() }),
  update: z.object({ reminderId, subtaskId, title: subtaskTitle.optional(), completed: z.boolean().optional() }),
  one: z.object({ reminderId, subtaskId }),
  reorder: z.object({ reminderId, order: list(subtaskId, 5_000).describe('Every subtask id, once') }),
};

export type ReadInput = z.output<typeof readInput>;
export type CreateInput = z.output<typeof createInput>;
export type CopyInput = z.output<typeof copyInput>;
export type DeleteInput = z.output<typeof deleteInput>;
export type UpdateInput = z.output<typeof updateInput>;
export type EditInput = Partial<CreateInput & UpdateInput>;
export type Clearable = (typeof CLEARABLE)[number];
export type SubtaskInput<Name extends keyof typeof subtaskInputs> = z.output<(typeof subtaskInputs)[Name]>;
