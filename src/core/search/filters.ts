/** Says which other argument emptied a search, as `unread` does when every match has been read. */
import { AppError } from '../errors.ts';
import { counted } from '../plural.ts';
import type { Arguments } from '../tools/arguments.ts';
import type { ReadAction } from '../tools/definition.ts';

/** These shape or widen a result, and leave nothing out of it. */
const NOT_FILTERS = ['search', 'limit', 'cursor', 'detail', 'timezone', 'sort', 'groupBy', 'showCompleted'];

function filtersOf(input: Arguments, { input: schema }: ReadAction): string[] {
  const isOptional = (name: string): boolean => schema.shape[name]?.safeParse(undefined).success === true;
  return Object.keys(input).filter(
    (name) => input[name] !== undefined && !NOT_FILTERS.includes(name) && isOptional(name),
  );
}

/**
 * The warnings for a search with no result. `totalOf` makes the same read with other arguments, so each count is what
 * the offered call would give, and tells of nothing hidden.
 */
export async function explainFilters(
  input: Arguments,
  action: ReadAction,
  totalOf: (input: Arguments) => Promise<number>,
): Promise<string[]> {
  const offerWithout = async (names: string[]): Promise<string[]> => {
    const kept = Object.entries(input).filter(([name]) => name !== 'cursor' && !names.includes(name));
    const total = await totalOf({ ...Object.fromEntries(kept), limit: 1 }).catch((error) => {
      // Some arguments are refused without another, and such a call is not worth offering.
      if (error instanceof AppError) return 0;
      throw error;
    });
    const dropped = names.join(' and ');
    return total > 0
      ? [`Without ${dropped}, this search has ${counted(total, 'result')}: call again and leave out ${dropped}.`]
      : [];
  };
  const filters = filtersOf(input, action);
  const withoutAll = filters.length > 0 ? await offerWithout(filters) : [];
  if (withoutAll.length === 0 || filters.length === 1) return withoutAll;
  const withoutOne: string[] = [];
  for (const name of filters) withoutOne.push(...(await offerWithout([name])));
  return withoutOne.length > 0 ? withoutOne : withoutAll;
}
