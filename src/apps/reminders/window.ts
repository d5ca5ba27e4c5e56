/** The dates that a read of reminders covers. */
import type { TimeRange } from '../../core/time/moment.ts';
import type { DateContext } from '../../core/time/parse.ts';
import { type Dates, parseRange } from '../../core/time/range.ts';
import type { ReadInput } from './inputs.ts';

export async function windowFor(
  input: ReadInput,
  context: DateContext,
): Promise<{ range: Partial<TimeRange>; shown: Dates } | undefined> {
  const parsed = await parseRange(input, context, { isPast: input.completed });
  return parsed && { range: { from: parsed.from, to: parsed.to }, shown: parsed.shown };
}
