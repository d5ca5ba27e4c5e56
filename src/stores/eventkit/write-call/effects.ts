/** What each of the helper's writes changes, and what its reply already tells of the state afterwards. */
import type { BatchResult, EventRef, Expectation, Op, Params, Result } from '../helper/protocol.ts';
import { type HelperItem, isWhole, keyOf } from './items.ts';

/** What a ref names after the write: with no `item`, nothing. */
interface ReadBack {
  ref: EventRef;
  item?: HelperItem;
  isNew?: boolean;
}

interface Effects<Name extends Op> {
  /** The existing item or occurrence that is written. */
  target?: EventRef;
  /** The write leaves every occurrence of a series on its day and at its time. */
  keepsOccurrences: boolean;
  /** The reply tells what became of the target, so it need not be read again. */
  tellsOfTarget: boolean;
  readBack(result: Result<Name>): ReadBack[];
}

const SCHEDULE_FIELDS = ['start', 'end', 'timeZone', 'rules', 'collectionId'];

function asWhole(item: HelperItem, isNew?: boolean): ReadBack {
  return { ref: { id: item.id }, item, isNew };
}

function allCreated(results: BatchResult<HelperItem>[]): ReadBack[] {
  return results.flatMap((result) => ('item' in result ? asWhole(result.item, true) : []));
}

const EFFECTS: { [Name in Op]?: (params: Params<Name>) => Partial<Effects<Name>> } = {
  saveReminder: ({ id }) => ({
    target: id === undefined ? undefined : { id },
    tellsOfTarget: true,
    readBack: ({ reminder, completedCopy }) => [reminder, completedCopy].flatMap((each) => (each ? asWhole(each) : [])),
  }),
  deleteReminder: ({ id }) => ({ target: { id }, tellsOfTarget: true, readBack: () => [{ ref: { id } }] }),
  saveEvent({ ref, future, patch }) {
    if (!ref) return { readBack: (event) => [asWhole(event, true)] };
    if (!isWhole(ref) && !future) return { target: ref, tellsOfTarget: true, readBack: (item) => [{ ref, item }] };
    const keepsOccurrences = isWhole(ref) && !SCHEDULE_FIELDS.some((name) => name in patch);
    return { target: ref, keepsOccurrences, tellsOfTarget: true, readBack: (event) => [asWhole(event)] };
  },
  deleteEvent({ ref, future }) {
    const isOne = !isWhole(ref) && !future;
    return { target: ref, tellsOfTarget: !isWhole(ref), readBack: () => (isOne ? [{ ref }] : []) };
  },
  saveNewReminders: () => ({ readBack: allCreated }),
  saveNewEvents: () => ({ readBack: allCreated }),
};

export function effectsOf<Name extends Op>(op: Name, params: Params<Name>): Effects<Name> {
  return { keepsOccurrences: false, tellsOfTarget: false, readBack: () => [], ...EFFECTS[op]?.(params) };
}

/** What the step has read, and will read again for the journal unless the write brings it back. */
export function refsToReadAfter<Name extends Op>(
  { target, tellsOfTarget }: Effects<Name>,
  used: Expectation[],
): EventRef[] {
  const isOfOccurrence = target !== undefined && !isWhole(target);
  // Looking for an occurrence that is gone takes a wide search, and a write to the whole series may remove any.
  const refs = used.map(({ ref }) => ref).filter((ref) => isOfOccurrence || isWhole(ref));
  if (isOfOccurrence) refs.push({ id: target.id });
  const byKey = new Map(refs.map((ref) => [keyOf(ref), ref]));
  if (target && tellsOfTarget) byKey.delete(keyOf(target));
  return [...byKey.values()];
}
