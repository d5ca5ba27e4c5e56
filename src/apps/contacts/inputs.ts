import * as z from 'zod';
import { date, detail, email, LIMITS, list, paging, reference, search, text } from '../../core/tools/arguments.ts';
import { type Labelled, NO_YEAR, TEXT_FIELDS } from './model.ts';

/** A number copied from Contacts comes wrapped in unseen direction marks. */
const pasted = z.string().overwrite((value) => value.replace(/[\u202a-\u202e]/g, ''));
const line = pasted.pipe(text(LIMITS.title).trim().min(1, 'holds only spaces'));

/** A list of `{ value, label }`, in which a bare value is accepted too. */
function labelled(value: z.ZodType<string>): z.ZodOptional<z.ZodArray<z.ZodType<Labelled>>> {
  const entry = z.strictObject({ value, label: line.optional() });
  const either = z.preprocess((given) => (typeof given === 'object' ? given : { value: String(given) }), entry);
  return list(either, 50).optional();
}

const birthday = z.string().refine((value) => {
  const day = value.replace(/^--/, NO_YEAR);
  return (
    /^[12]\d{3}-\d\d-\d\d$/.test(day) && !Number.isNaN(Date.parse(day)) && new Date(day).toISOString().startsWith(day)
  );
}, 'must be a real date, as 1990-03-10, or --03-10 with no year');

const part = line.optional();
const address = z.strictObject({ label: part, street: part, city: part, state: part, zip: part, country: part });

const fields = {
  firstName: line.optional(),
  middleName: line.optional(),
  lastName: line.optional(),
  nickname: line.optional(),
  organization: line.optional(),
  department: line.optional(),
  jobTitle: line.optional(),
  birthday: birthday.optional().describe('1990-03-10 or --03-10'),
  emails: labelled(email),
  phones: labelled(line.refine((value) => /\p{Nd}/u.test(value), 'is not a phone number')),
  urls: labelled(line),
  addresses: list(address, 20).optional().describe('Edits the one with that label, or adds one'),
  group: reference.optional(),
};

export const searchInput = z.object({
  search: pasted
    .pipe(search)
    .optional()
    .describe('Name, company, job, e-mail, phone, address, note, or a relation such as wife'),
  group: reference.optional(),
  birthdayFrom: date.optional().describe('Lists birthdays from this date, soonest first'),
  birthdayUntil: date.optional(),
  ...paging,
  detail,
});
export const readInput = z.object({ id: reference, cursor: paging.cursor, detail });
export const groupsInput = z.object(paging);
export const createInput = z.object(fields);
export const updateInput = z.object({
  id: reference,
  ...fields,
  remove: list(line, 50).optional().describe('E-mails, phones, URLs or addresses to take off'),
  removeGroup: reference.optional(),
  clear: list(z.enum(TEXT_FIELDS)).optional(),
});

export type SearchInput = z.output<typeof searchInput>;
export type ReadInput = z.output<typeof readInput>;
export type GroupsInput = z.output<typeof groupsInput>;
export type CreateInput = z.output<typeof createInput>;
export type UpdateInput = z.output<typeof updateInput>;
