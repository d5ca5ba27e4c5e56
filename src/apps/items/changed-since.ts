/** The `changedSince` filter of reminder and event reads. */
import { invalidInput } from '../../core/errors.ts';
import { formatMoment, type Instant, startOf } from '../../core/time/moment.ts';
import { parseBound } from '../../core/time/range.ts';
import type { Context } from '../../core/tools/definition.ts';

/** Gives the test for a row. A row with no date of change cannot be ruled out, so it passes, with a warning. */
export async function changedSinceFilter(
  text: string,
  context: Context,
): Promise<(row: { modifiedAt?: Instant }) => boolean> {
  const since = startOf((await parseBound('changedSince', text, context, { isPast: true })).first);
  if (since > context.now) {
    throw invalidInput(
      'changedSince',
      `was read as ${formatMoment(since)}, which is still to come. Give a past date, such as "yesterday" or "last monday".`,
    );
  }
  context.warn(
    'changedSince cannot see items deleted in other apps. history lists the deletes made through this server.',
  );
  return ({ modifiedAt }) => {
    if (modifiedAt === undefined) context.warn('Items that do not record when they last changed are included.');
    return modifiedAt === undefined || modifiedAt >= since;
  };
}
