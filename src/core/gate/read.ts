/** The path of every read. */

import type { ReadResult, Reply } from '../results/envelope.ts';
import type { Arguments } from '../tools/arguments.ts';
import type { ReadAction } from '../tools/definition.ts';
import type { CallState } from './call-state.ts';
import { warnOfIgnoredFilters } from './input/ignored-blanks.ts';
import { withStoreIds } from './input/item-ids.ts';

/** A cursor ends in the time of its first page, so that "today" stays the same day on every page. */
const TIMED_CURSOR = /^(.+)\.([0-9a-z]{8,9})$/;

export async function runRead({ call, context, wrap }: CallState, action: ReadAction): Promise<Reply> {
  const [, cursor, began] = TIMED_CURSOR.exec(String(call.inputs[0]?.cursor)) ?? [];
  const now = began ? Number.parseInt(began, 36) : context.now;
  // A cursor is good only for the same arguments, and the zone is one of them.
  const input: Record<string, unknown> = {
    ...call.inputs[0],
    ...(cursor && { cursor }),
    ...(call.zone && { timezone: call.zone }),
  };
  const itemIds = action.itemIds ?? call.tool.itemIds;
  const reader = await action.load();
  const read = (given: Arguments, own = context): Promise<ReadResult> =>
    withStoreIds([given], itemIds, own, ([resolved]) => reader(resolved as never, { ...own, now }));
  const { hasShifted, image, ...result } = await read(input);
  if (input.search && result.total === 0) {
    const { explainFilters } = await import('../search/filters.ts');
    const totalOf = async (wider: Arguments): Promise<number> => (await read(wider, { ...context, warn() {} })).total;
    (await explainFilters(input, action, totalOf)).forEach(context.warn);
  }
  warnOfIgnoredFilters(call, action, context, result.records);
  if (hasShifted)
    context.warn(
      'Items were added or moved to before this page since the last one. To see them, read again without the cursor.',
    );
  const nextCursor = result.nextCursor && `${result.nextCursor}.${now.toString(36)}`;
  return { summary: action.done, envelope: wrap({ ...result, nextCursor }), image };
}
