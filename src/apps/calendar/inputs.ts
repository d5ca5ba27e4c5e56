import * as z from 'zod';
import { date, detail, email, list, paging, reference, search, text, title } from '../../core/tools/arguments.ts';
import { alarms, changedSince, location, note, olderSpellings, place, rule, shift, url } from '../items/inputs.ts';

const LONGEST_MINUTES = 366 * 24 * 60;
const AVAILABILITIES = ['busy', 'free', 'tentative', 'unavailable'] as const;
const ANSWERS = ['accepted', 'tentative', 'declined'] as const;
export const MY_STATUSES = ['pending', ...ANSWERS] as const;
export const CLEARABLE = ['note', 'location', 'structuredLocation', 'url', 'alarms', 'recurrence'] as const;

const occurrenceDate = date.optional().describe('From a read; picks one occurrence of a series');
const span = z
  .enum(['this-event', 'future-events', 'all-events'])
  .optional()
  .describe('For a series; all-events is the whole of it');

export const readInput = z.object({
  id: reference.optional(),
  occurrenceDate,
  startDate: date.optional(),
  endDate: date.optional().describe('A bare date is included'),
  filterCalendar: reference.optional(),
  calendars: list(reference).optional().describe('Only these'),
  myStatus: z.enum(MY_STATUSES).optional().describe('Only invitations with this answer'),
  changedSince,
  search: search.optional().describe('Words in title, notes, location, people'),
  availability: z.enum([...AVAILABILITIES, 'not-supported']).optional(),
  filterAccount: reference.optional(),
  ...paging,
  detail,
});

const fields = {
  title: title.optional(),
  startDate: date.optional(),
  endDate: date.optional().describe('A bare date is included'),
  durationMinutes: z.int().min(1).max(LONGEST_MINUTES).optional().describe('Instead of endDate; default 60'),
  timezone: text(128).optional().describe('IANA zone of the times'),
  note: note.optional(),
  location: location.optional(),
  structuredLocation: place.optional(),
  url: url.optional(),
  targetCalendar: reference.optional().describe('The calendar it goes to'),
  availability: z.enum(AVAILABILITIES).optional(),
  alarms: alarms.optional().describe('Minutes before'),
  recurrence: rule.optional().describe('endDate alone ends a rule'),
  attendees: list(email, 50).optional().describe('E-mail addresses to invite'),
  clear: list(z.enum(CLEARABLE)).optional().describe('Fields to remove'),
  ...olderSpellings,
  isAllDay: z.boolean().optional(),
};

export const createInput = z.object({ ...fields, title, startDate: date.describe('Moving it keeps the length') });
export const updateInput = z.object({
  id: reference,
  occurrenceDate,
  span,
  ...fields,
  shift,
  appendNote: note.optional(),
  addAlarms: alarms.optional(),
  response: z.enum(ANSWERS).optional().describe('Answers an invitation'),
});
export const copyInput = updateInput.omit({ attendees: true, response: true });
export const deleteInput = z.object({
  id: reference,
  occurrenceDate,
  span,
  startDate: fields.startDate,
  endDate: fields.endDate,
  timezone: fields.timezone,
});

export type ReadInput = z.output<typeof readInput>;
export type CreateInput = z.output<typeof createInput>;
export type UpdateInput = z.output<typeof updateInput>;
export type CopyInput = z.output<typeof copyInput>;
export type DeleteInput = z.output<typeof deleteInput>;
export type EditInput = Partial<UpdateInput>;
export type Clearable = (typeof CLEARABLE)[number];
