import * as z from 'zod';
import { date, detail, list, paging, reference, search, text } from '../../core/tools/arguments.ts';

const MINUTES_IN_A_DAY = 24 * 60;

/** Two digits for the hour, so that "5:00" is never taken for five in the morning. */
const clock = z.string().regex(/^(?:(?:[01]\d|2[0-3]):[0-5]\d|24:00)$/, 'must be HH:mm, as in 09:00 or 17:30');

const window = {
  startDate: date.optional().describe('Default today; "next week" or "december" gives both dates'),
  endDate: date.optional().describe('A bare date is included'),
};
const hours = {
  dayStart: clock.optional().describe('HH:mm, default 09:00'),
  dayEnd: clock.optional().describe('Default 17:00'),
};
const calendars = list(reference).optional().describe('Count only these');

export const agendaInput = z.object({ ...window, ...hours, calendars, ...paging, detail });
export const freeSlotsInput = z.object({
  durationMinutes: z.int().min(1).optional().describe('Default 30'),
  ...window,
  ...hours,
  includeWeekends: z.boolean().optional(),
  bufferMinutes: z.int().min(0).max(MINUTES_IN_A_DAY).optional().describe('Kept clear around events'),
  calendars,
  timezone: text(128).optional().describe('IANA zone of the hours'),
  ...paging,
});
export const conflictsInput = z.object({ ...window, calendars, ...paging });
export const summaryInput = z.object({
  groupBy: z.enum(['calendar', 'title', 'day', 'person']).optional(),
  ...window,
  search: search.optional(),
  calendars,
  ...paging,
  detail,
});
export const searchInput = z.object({
  search: search.trim().min(1, 'holds only spaces'),
  ...window,
  ...paging,
  detail,
});
export const briefInput = z.object({
  id: reference.describe("An event's"),
  occurrenceDate: date.optional(),
  ...paging,
  detail,
});

export type SearchInput = z.output<typeof searchInput>;
export type SummaryInput = z.output<typeof summaryInput>;
export type BriefInput = z.output<typeof briefInput>;
export type AgendaInput = z.output<typeof agendaInput>;
export type FreeSlotsInput = z.output<typeof freeSlotsInput>;
export type ConflictsInput = z.output<typeof conflictsInput>;
