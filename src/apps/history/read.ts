import { quote } from '../../core/errors.ts';
import { rankOf } from '../../core/journal/change-id.ts';
import {
  type JournalEntry,
  type JournalStep,
  outcomeOf,
  type Transition,
  transitionsOf,
} from '../../core/journal/entry.ts';
import { type ReadResult, type ResultRecord, withoutEmpty } from '../../core/results/envelope.ts';
import { pageOf, pageOfOne } from '../../core/results/page.ts';
import { shortened } from '../../core/results/split-record.ts';
import { formatMoment } from '../../core/time/moment.ts';
import { LIMITS } from '../../core/tools/arguments.ts';
import type { Context } from '../../core/tools/definition.ts';
import { storeNames } from '../../stores/open.ts';
import { changedFields } from '../shared/read-back.ts';
import type { ReadInput } from './tools.ts';
import { History } from './visible.ts';

const PAGE_SIZE = 20;
const ITEMS_LISTED = 5;

function changeOf({ before, after }: Transition, { outcome, verb }: JournalStep): string {
  if (outcome !== 'applied') return `${verb} ${outcome}`;
  if (verb === 'run') return 'ran';
  if (before && after) return 'updated';
  return after ? 'created' : 'deleted';
}

async function itemOf(
  history: History,
  transition: Transition,
  step: JournalStep,
  input: ReadInput,
): Promise<ResultRecord> {
  const adapter = await history.adapters(transition.subject);
  const [before, after] = [transition.before, transition.after].map(
    (state) => state && adapter?.show(state, input.detail),
  );
  const { id, title, occurrenceDate } = after ?? before ?? {};
  const isFull = Boolean(input.id || input.detail);
  const changed = before && after && changedFields(before, after);
  const side = (record: ResultRecord | undefined): ResultRecord | undefined => {
    const names = changed ?? (isFull ? undefined : (adapter?.summaryFields ?? []));
    return record && shortened(names ? Object.fromEntries(names.map((name) => [name, record[name]])) : record);
  };
  const [from, to] = changed?.length === 0 ? [] : [side(before), side(after)];
  return withoutEmpty({
    kind: transition.subject,
    id,
    title,
    occurrenceDate,
    change: changeOf(transition, step),
    changed,
    before: from,
    after: to,
  });
}

async function recordOf(history: History, entry: JournalEntry, input: ReadInput): Promise<ResultRecord> {
  const items: ResultRecord[] = [];
  let count = 0;
  const isListed = (): boolean => count++ < ITEMS_LISTED || Boolean(input.id || input.detail);
  for (const { transition, step } of transitionsOf(entry)) {
    if (!transition.before && !transition.after) continue;
    if (isListed()) items.push(await itemOf(history, transition, step, input));
  }
  for (const { subject, title, from } of entry.steps.flatMap(({ creations }) => creations ?? [])) {
    if (from === undefined && isListed()) items.push(withoutEmpty({ kind: subject, title, change: 'create unknown' }));
  }
  const [first] = items;
  const more = count > 1 ? ` and ${count - 1} more` : '';
  return withoutEmpty({
    id: entry.id,
    date: formatMoment(entry.at),
    summary: first
      ? `${entry.undoes ? 'undo: ' : ''}${first.change} ${first.kind}${first.title ? ` ${quote(String(first.title))}` : ''}${more}`
      : entry.action,
    tool: entry.tool,
    action: entry.action,
    store: entry.store,
    outcome: outcomeOf(entry),
    irreversible: [...new Set(entry.steps.flatMap((step) => (step.outcome !== 'failed' && step.irreversible) || []))],
    undoes: entry.undoes,
    undoneBy: entry.undoneBy,
    itemCount: count > items.length ? count : undefined,
    items,
  });
}

export async function readHistory(input: ReadInput, context: Context): Promise<ReadResult> {
  const history = new History(context);
  const store = storeNames(context.settings);
  if (input.id)
    return { store, ...(await pageOfOne(input, await recordOf(history, await history.entry(input.id), input))) };
  const ids = await history.ids();
  let damaged = 0;
  const page = await pageOf({
    input,
    defaultLimit: PAGE_SIZE,
    maxLimit: LIMITS.items,
    rows: ids.slice(input.cursor ? 0 : -(input.limit ?? PAGE_SIZE) - 1),
    keyOf: (id) => [-rankOf(id), id],
    async present(shown) {
      const records: (ResultRecord | undefined)[] = [];
      for (const id of shown) {
        const entry = await history.read(id);
        if (!entry) damaged++;
        records.push(entry && (await recordOf(history, entry, input)));
      }
      return records;
    },
  });
  return { store, ...page, total: ids.length - damaged };
}
