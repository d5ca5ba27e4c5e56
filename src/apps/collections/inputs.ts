import * as z from 'zod';
import { date, paging, reference, title } from '../../core/tools/arguments.ts';

const color = z
  .string()
  .regex(/^#?[0-9a-f]{6}$/i, 'must be a colour such as #FF9500')
  .overwrite((value) => `#${value.slice(-6).toUpperCase()}`)
  .optional()
  .describe('#RRGGBB');
const name = title.regex(/^[^\r\n]*$/, 'must be one line').trim();
const which = { id: reference.optional(), name: reference.optional() };

export const readListsInput = z.object({ ...which, ...paging });
export const readCalendarsInput = readListsInput.extend({
  startDate: date.optional().describe('With dates, counts events'),
  endDate: date.optional(),
  filterAccount: reference.optional(),
});
export const createInput = z.object({ name, color, account: reference.optional() });
export const updateInput = z.object({ ...which, newName: name.optional(), color });
export const deleteInput = z.object(which);

export type ReadInput = z.output<typeof readCalendarsInput>;
export type CreateInput = z.output<typeof createInput>;
export type UpdateInput = z.output<typeof updateInput>;
export type DeleteInput = z.output<typeof deleteInput>;
