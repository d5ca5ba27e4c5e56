/** How a change is shown. */
import { quote } from '../../core/errors.ts';
import {
  type Creation,
  type JournalEntry,
  type JournalStep,
  outcomeOf,
  type Transition,
  transitionsOf,
} from '../../core/journal/entry.ts';
import { type ResultRecord, withoutEmpty } from '../../core/results/envelope.ts';
import { shortened } from '../../core/results/split-record.ts';
import { formatMoment } from '../../core/time/moment.ts';
import { changedFields } from '../items/read-back.ts';
import type { History } from './visible.ts';

export interface ChangeView {
  /** Every item, with all the fields of one that was created or deleted. */
  isFull?: boolean;
  detail?: boolean;
  /** Whether to list an item, given its place in the change. */
  lists?(place: number, transition?: Transition): boolean;
}

const ITEMS_LISTED = 5;

export function changeOf({ before, after }: Transition, { outcome, verb }: JournalStep): string {
  if (outcome !== 'applied') return `${verb} ${outcome}`;
  if (verb === 'run') return 'ran';
  if (before && after) return 'updated';
  return after ? 'created' : 'deleted';
}

async function itemOf(
  history: History,
  transition: Transition,
  step: JournalStep,
  { isFull, detail }: ChangeView,
): Promise<ResultRecord> {
  const adapter = await history.adapters(transition.subject);
  const [before, after] = [transition.before, transition.after].map((state) => state && adapter?.show(state, detail));
  const { id, title, occurrenceDate } = after ?? before ?? {};
  const changed = before && after && changedFields(before, after);
  const side = (record: ResultRecord | undefined): ResultRecord | undefined => {
    const names = changed ?? (isFull ? undefined : (adapter?.summaryFields ?? []));
    return record && shortened(names ? Object.fromEntries(names.map((name) => [name, record[name]])) : record);
  };
  const [from, to] = changed?.length === 0 ? [] : [side(before), side(after)];
  const effect = changed && step.effect;
  return withoutEmpty({
    kind: transition.subject,
    id,
    title,
    // A whole series is shown by its first occurrence, which the change may not have touched.
    occurrenceDate: effect ? undefined : occurrenceDate,
    change: changeOf(transition, step),
    changed,
    before: from,
    after: to,
    effect,
  });
}

/** What an interrupted step may have created. */
export function unknownCreations({ steps }: JournalEntry): Creation[] {
  return steps.flatMap(({ creations = [] }) => creations.filter(({ from }) => from === undefined));
}

export async function changeRecord(history: History, entry: JournalEntry, view: ChangeView): Promise<ResultRecord> {
  const items: ResultRecord[] = [];
  let count = 0;
  const isListed = (transition?: Transition): boolean => {
    const place = count++;
    return (view.lists?.(place, transition) ?? true) && (view.isFull || items.length < ITEMS_LISTED);
  };
  for (const { transition, step } of transitionsOf(entry)) {
    if (!transition.before && !transition.after) continue;
    if (isListed(transition)) items.push(await itemOf(history, transition, step, view));
  }
  for (const { subject, title } of unknownCreations(entry))
    if (isListed()) items.push(withoutEmpty({ kind: subject, title, change: 'create unknown' }));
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
    alsoUndoes: entry.alsoUndoes,
    undoneBy: entry.undoneBy,
    itemCount: count > items.length ? count : undefined,
    items,
  });
}
