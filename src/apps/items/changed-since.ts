/** The `changedSince` filter of reminder and event reads. */
import { invalidInput } from '../../core/errors.ts';
import { formatMoment, type Instant, startOf } from '../../core/time/moment.ts';
import { parseBound, rangeOf } from '../../core/time/range.ts';
import type { Context } from '../../core/tools/definition.ts';

export interface ChangedSince {
  /** The date as it was read, for a result's `window`. */
  shown: { changedSince?: string };
  /** A row with no date of change cannot be ruled out, so it passes, with a warning. */
  matches(row: { modifiedAt?: Instant }): boolean;
}

export async function changedSinceFilter(text: string, context: Context): Promise<ChangedSince> {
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
  return {
    shown: { changedSince: rangeOf(since, undefined).shown.startDate },
    matches({ modifiedAt }) {
      if (modifiedAt === undefined) context.warn('Items that do not record when they last changed are included.');
      return modifiedAt === undefined || modifiedAt >= since;
    },
  };
}
