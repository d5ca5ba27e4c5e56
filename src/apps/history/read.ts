import { AppError, notFound } from '../../core/errors.ts';
import { CHANGE_ID, rankOf } from '../../core/journal/change-id.ts';
import type { Transition } from '../../core/journal/entry.ts';
import { counted } from '../../core/plural.ts';
import type { ReadResult, ResultRecord } from '../../core/results/envelope.ts';
import { pageOf, pageOfOne } from '../../core/results/page.ts';
import { isInRange, parseRange } from '../../core/time/range.ts';
import { LIMITS } from '../../core/tools/arguments.ts';
import type { Context } from '../../core/tools/definition.ts';
import { storeNames } from '../../stores/open.ts';
import { changeRecord } from './record.ts';
import type { ReadInput } from './tools.ts';
import { History } from './visible.ts';

const PAGE_SIZE = 20;

function unknownId(id: string): AppError {
  const { code, message } = notFound('Change', id);
  return new AppError(code, `${message} History has no change to an item with that id either.`);
}

export async function readHistory(input: ReadInput, context: Context): Promise<ReadResult> {
  const { id, search, detail } = input;
  const range = await parseRange(input, context, { isPast: true });
  const history = new History(context);
  const store = storeNames(context.settings);
  if (id && CHANGE_ID.test(id))
    return {
      store,
      ...(await pageOfOne(input, await changeRecord(history, await history.entry(id), { isFull: true, detail }))),
    };

  const visible = await history.changes();
  const isOfItem = id ? await history.itemTest(id, visible) : undefined;
  const ofItem = isOfItem
    ? visible.filter(({ mentions }) => mentions?.some(([subject, , own]) => isOfItem(subject, own)))
    : visible;
  if (id && ofItem.length === 0) throw unknownId(id);
  const dated = ofItem.flatMap((change) => (isInRange(change.at, range) ? change.id : []));
  const found = search
    ? await (await import('./search.ts')).searchChanges(history, dated, { search, detail }, context)
    : undefined;
  const ids = found ? [...found.keys()] : dated;
  if (ids.length === 0 && (search || range))
    context.warn(
      `History has only the changes made through this server in the last ${counted(history.journal.days, 'day')}.${range ? ' The dates bound when a change was made.' : ''}`,
    );

  const touchesItem = (transition: Transition | undefined): boolean =>
    !isOfItem ||
    [transition?.before, transition?.after].some(
      (state) => transition && state && isOfItem(transition.subject, state.ref.id),
    );
  let damaged = 0;
  const page = await pageOf({
    input,
    defaultLimit: PAGE_SIZE,
    maxLimit: LIMITS.items,
    rows: ids,
    keyOf: (change) => [-rankOf(change), change],
    async present(shown) {
      const records: (ResultRecord | undefined)[] = [];
      for (const change of shown) {
        const entry = await history.read(change);
        const lists = (place: number, transition?: Transition): boolean =>
          (found?.get(change)?.has(place) ?? true) && touchesItem(transition);
        if (!entry) damaged++;
        const record = entry && (await changeRecord(history, entry, { isFull: detail, detail, lists }));
        const matching = found?.get(change)?.size ?? 0;
        if (!id && Array.isArray(record?.items) && matching > record.items.length)
          context.warn(`Change ${change} has ${matching} matching items. To list them all, give detail: true.`);
        records.push(record);
      }
      return records;
    },
  });
  return { store, ...page, total: ids.length - damaged, window: range?.shown };
}
