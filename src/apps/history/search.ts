/** Which items of a change a read of history asks for. */
import { type JournalEntry, type JournalStep, type Transition, transitionsOf } from '../../core/journal/entry.ts';
import { explainEmpty } from '../../core/search/explain.ts';
import { matcherOf } from '../../core/search/match.ts';
import { parseSearch } from '../../core/search/parse.ts';
import type { Query } from '../../core/search/query.ts';
import type { Context } from '../../core/tools/definition.ts';
import { changeOf, unknownCreations } from './record.ts';
import type { History } from './visible.ts';

/** The fields of a shown record that hold what a person wrote. */
const SEARCHED = `title notes text location url list calendar folder mailbox from to organizer attendees
  organization jobTitle department nickname emails phones addresses`.split(/\s+/);
/** People ask for "the class that I cancelled", which history calls deleted. */
const DELETED_WORDS = 'deleted cancelled removed skipped';
const CHANGE_WORDS: Record<string, string> = {
  created: 'created added',
  updated: 'updated changed edited',
  deleted: DELETED_WORDS,
};
const ACTION_WORDS: Record<string, string> = { copy: 'copied duplicated', import: 'imported', undo: 'undo undone' };

/** An entry of attendees or e-mails also has a status or a label, which is not searched. */
function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.flatMap(textsIn);
  const { name, email, url, value: text } = Object(value);
  return [name, email, url, text].filter((each) => typeof each === 'string');
}

/** Only what the adapter shows is searched, so a hidden field matches nothing. */
async function textsOf(
  history: History,
  { action }: JournalEntry,
  { transition, step }: { transition: Transition; step: JournalStep },
  detail?: boolean,
): Promise<string[]> {
  const adapter = await history.adapters(transition.subject);
  const [before, after] = [transition.before, transition.after].map((state) => state && adapter?.show(state, detail));
  const change = changeOf(transition, step);
  const moved = before && after && ['startDate', 'dueDate'].some((name) => before[name] !== after[name]);
  return [
    ...new Set([before, after].flatMap((record) => SEARCHED.flatMap((name) => textsIn(record?.[name])))),
    transition.subject,
    CHANGE_WORDS[change] ?? change,
    ACTION_WORDS[action] ?? '',
    // Skipping some dates of a series, or ending it sooner, is stored as an update.
    ...(change === 'updated' && (action === 'delete' || step.effect?.goes) ? [DELETED_WORDS] : []),
    ...(moved || step.effect?.moves ? ['moved rescheduled'] : []),
    // Ticking a repeating reminder creates a completed copy.
    ...(after?.isCompleted && !before?.isCompleted ? ['completed'] : []),
  ];
}

/** The texts of each item of a change, in the order in which its record lists them. */
async function itemTexts(history: History, entry: JournalEntry, detail?: boolean): Promise<string[][]> {
  const items: string[][] = [];
  for (const { transition, step } of transitionsOf(entry))
    if (transition.before || transition.after) items.push(await textsOf(history, entry, { transition, step }, detail));
  return [...items, ...unknownCreations(entry).map(({ title = '' }) => [title])];
}

/** For each of these changes that matches, the places of its matching items. It warns why, if none does. */
export async function searchChanges(
  history: History,
  ids: string[],
  { search: text, detail }: { search: string; detail?: boolean },
  { warn }: Context,
): Promise<Map<string, Set<number>>> {
  const search = parseSearch(text, { instead: { id: 'id' } });
  // Entries can be large, so only the texts of items that have one of the clauses are kept.
  const hasClause = matcherOf({ kind: 'or', parts: search.clauses.map(({ query }) => query) });
  const candidates: { id: string; place: number; texts: string[] }[] = [];
  for (const id of ids) {
    const entry = await history.read(id);
    for (const [place, texts] of (entry ? await itemTexts(history, entry, detail) : []).entries())
      if (hasClause(texts)) candidates.push({ id, place, texts });
  }
  function find(query: Query): Map<string, Set<number>> {
    const matches = matcherOf(query);
    const found = new Map<string, Set<number>>();
    for (const { id, place, texts } of candidates)
      if (matches(texts)) found.set(id, (found.get(id) ?? new Set()).add(place));
    return found;
  }
  const found = find(search.query);
  if (found.size === 0) (await explainEmpty(search, 'history_read', (query) => find(query).size)).forEach(warn);
  return found;
}
