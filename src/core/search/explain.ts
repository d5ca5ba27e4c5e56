/** Says why a search found nothing, and which shorter search finds something. */
import { quote } from '../errors.ts';
import { counted } from '../plural.ts';
import { type Clause, joined, type Query, type Search } from './query.ts';

/**
 * How many records the same call would give with this query as its search. It must see only what the call may see, or
 * the explanation would tell of hidden items.
 */
export type Counter = (query: Query) => number | Promise<number>;

interface Offer {
  kept: Clause[];
  total: number;
}

const MAX_OFFERS = 3;
const WORDS_NAMED = 6;

function named(clauses: Clause[], conjunction: string): string {
  const more = clauses.length > WORDS_NAMED ? [`${clauses.length - WORDS_NAMED} more`] : [];
  return [...clauses.slice(0, WORDS_NAMED).map(({ text }) => quote(text)), ...more].join(` ${conjunction} `);
}

/** `usable` are the clauses that match something by themselves, the rarest first. */
async function offersFor(
  usable: Offer[],
  all: Clause[],
  offerOf: (kept: Clause[]) => Promise<Offer>,
): Promise<Offer[]> {
  const clauses = usable.flatMap(({ kept }) => kept);
  if (clauses.length < all.length) {
    const rest = await offerOf(clauses);
    if (rest.total > 0) return [rest];
  }
  const offers: Offer[] = [];
  for (const dropped of clauses) offers.push(await offerOf(clauses.filter((clause) => clause !== dropped)));
  const found = offers.filter(({ total }) => total > 0);
  if (found.length > 0) return found.sort((a, b) => a.total - b.total).slice(0, MAX_OFFERS);
  // No one word is the cause, so keep the rarest, which says the most, and all that go with it.
  let best: Offer = { kept: [], total: 0 };
  for (const clause of clauses) {
    const wider = await offerOf([...best.kept, clause]);
    if (wider.total > 0) best = wider;
  }
  return best.total > 0 ? [best] : [];
}

/** The warnings for a search with no result. `tool` is the read tool to call again, with all else the same. */
export async function explainEmpty({ clauses }: Search, tool: string, count: Counter): Promise<string[]> {
  const totalOf = async (kept: Clause[]): Promise<number> =>
    count(
      joined(
        'and',
        kept.map(({ query }) => query),
      ),
    );
  // What is left of "invoice -paid" without "invoice" is not worth offering.
  const offerOf = async (kept: Clause[]): Promise<Offer> => ({
    kept,
    total: kept.some(({ query }) => query.kind !== 'not') ? await totalOf(kept) : 0,
  });
  const alone: Offer[] = [];
  for (const clause of clauses) alone.push({ kept: [clause], total: clauses.length > 1 ? await totalOf([clause]) : 0 });
  const unmatched = alone.flatMap(({ kept, total }) => (total === 0 ? kept : []));
  const usable = alone.filter(({ total }) => total > 0).sort((a, b) => a.total - b.total);
  const offers = (await offersFor(usable, clauses, offerOf)).map(({ kept, total }) => {
    const dropped = clauses.filter((clause) => !kept.includes(clause));
    const search = clauses.flatMap((clause) => (kept.includes(clause) ? clause.text : [])).join(' ');
    return `Without ${named(dropped, 'and')}, this search has ${counted(total, 'result')}: call ${tool} again with search: ${JSON.stringify(search)}.`;
  });
  const cause =
    unmatched.length > 0
      ? `Nothing matches ${named(unmatched, 'or')} in what was searched.`
      : 'Each word matches, but nothing has them all.';
  return [cause, ...offers];
}
