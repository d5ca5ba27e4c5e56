/** Whose birthday falls between two dates. */
import { invalidInput } from '../../core/errors.ts';
import type { ResultRecord } from '../../core/results/envelope.ts';
import { type Day, dayOf } from '../../core/time/moment.ts';
import { type DateContext, parseMoment } from '../../core/time/parse.ts';
import { stretchOf } from '../../core/time/stretches.ts';
import type { SearchInput } from './inputs.ts';
import type { Person } from './person.ts';
import { dayAt } from './values.ts';

export interface BirthdayRange {
  from: Day;
  /** The last day of the range. Without it, the range is the whole year from `from`. */
  until?: Day;
}

/** The first day from `from` on with this month and day. In a common year, 29 February is kept on the 28th. */
function nextAnniversary(date: string, from: Day): Day {
  const inYear = (year: number): Day => {
    const isLeap = new Date(Date.UTC(year, 1, 29)).getUTCMonth() === 1;
    return `${year}-${date.endsWith('02-29') && !isLeap ? '02-28' : date.slice(-5)}`;
  };
  const year = Number(from.slice(0, 4));
  return inYear(year) >= from ? inYear(year) : inYear(year + 1);
}

export async function birthdayRange(
  { birthdayFrom, birthdayUntil }: SearchInput,
  context: DateContext,
): Promise<BirthdayRange | undefined> {
  if (!birthdayFrom && !birthdayUntil) return undefined;
  const today = dayOf(context.now);
  /** The first and, for a stretch such as "june", the last day. A month is the next one of its name. */
  const read = async (argument: string, text: string, yearFrom: Day, after?: Day): Promise<Day[]> => {
    const date = /^(--)?\d\d-\d\d$/.test(text) ? nextAnniversary(text, yearFrom) : text;
    const dates = (await stretchOf(argument, date, context, { after: after ?? today })) ?? [date];
    return Promise.all(dates.map(async (each) => dayOf(await parseMoment(argument, each, context, { after }))));
  };
  const [from = today, last] = birthdayFrom
    ? await read('birthdayFrom', birthdayFrom, `${today.slice(0, 4)}-01-01`)
    : [];
  const until = birthdayUntil ? (await read('birthdayUntil', birthdayUntil, from, from)).at(-1) : last;
  if (until && until < from) throw invalidInput('birthdayUntil', `is before birthdayFrom, ${from}.`);
  return { from, until };
}

/** Returns undefined for someone whose birthday is unknown, or outside the range. */
export function birthdayIn(
  { cards }: Person,
  { from, until }: BirthdayRange,
): (ResultRecord & { nextBirthday: Day }) | undefined {
  const birthday = dayAt(cards.find((card) => card.birthday !== null)?.birthday);
  const nextBirthday = birthday && nextAnniversary(birthday, from);
  if (!nextBirthday || (until && nextBirthday > until)) return undefined;
  const turning = birthday.startsWith('--')
    ? undefined
    : Number(nextBirthday.slice(0, 4)) - Number(birthday.slice(0, 4));
  return { birthday, nextBirthday, turning };
}
