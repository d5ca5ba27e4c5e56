import * as z from 'zod';
import { date, detail, overLimit, paging, reference } from '../../core/tools/arguments.ts';

export const IMPORT_BYTES = 20 * 2 ** 20;

const ics = z
  .string()
  .refine((value) => Buffer.byteLength(value) <= IMPORT_BYTES, overLimit('20 MiB; import it in parts'))
  .describe('iCalendar text to import');
const { cursor } = paging;

export const eventImportInput = z.object({
  ics: ics.optional(),
  messageId: reference.optional().describe('A mail with an invitation to import, in place of ics'),
  targetCalendar: reference.optional(),
});
export const eventExportInput = z.object({
  id: reference.optional(),
  startDate: date.optional(),
  endDate: date.optional(),
  filterCalendar: reference.optional(),
  cursor,
  detail,
});
export const reminderImportInput = z.object({ ics, targetList: reference.optional() });
export const reminderExportInput = z.object({ filterList: reference.optional(), cursor, detail });

export type EventImportInput = z.output<typeof eventImportInput>;
export type EventExportInput = z.output<typeof eventExportInput>;
export type ReminderImportInput = z.output<typeof reminderImportInput>;
export type ReminderExportInput = z.output<typeof reminderExportInput>;
