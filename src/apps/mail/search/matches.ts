/** Searches that Mail's own index cannot settle alone: by words, by operators, and by who wrote a message. */
import { testOf } from '../../../core/search/match.ts';
import type { Field, Leaf, Query } from '../../../core/search/query.ts';
import type { MessageFilter } from '../envelope-index/conditions.ts';
import { type ListedMessage, listMessages } from '../envelope-index/query.ts';
import type { MailScope } from '../envelope-index/scope.ts';
import type { HitDetails } from '../read/page.ts';
import { buildInBackground } from '../text-index/build.ts';
import { withFreshIndex } from '../text-index/catch-up.ts';
import { warnOfGaps, warnOfUnsearchedBodies } from '../text-index/coverage.ts';
import { TextLookup } from '../text-index/lookup.ts';
import { withTextIndex } from '../text-index/open.ts';
import type { MailTextIndex } from '../text-index/text-index.ts';
import { TEXT_FIELDS, type TextField } from '../text-index/words.ts';
import { filterOf, isRowOperator, leavesOf } from './operators.ts';
import { type OriginFilter, Origins } from './origins.ts';

export interface MailSearch extends OriginFilter {
  query?: Query;
  /** Words are looked for only in subjects and senders. */
  isHeadingsOnly?: boolean;
}

function wordsOf({ query }: MailSearch): (Leaf | Field)[] {
  return query ? leavesOf(query).filter((leaf) => !isRowOperator(leaf)) : [];
}

function needsBodies(search: MailSearch): boolean {
  return !search.isHeadingsOnly && wordsOf(search).some(({ kind }) => kind !== 'field');
}

/** The search's filter, widened to the mailboxes that it leaves out, since it says how many matches those hold. */
function reachOf({ mailboxes, outside = [], ...filter }: MailSearch): MessageFilter {
  return { ...filter, mailboxes: [...mailboxes, ...outside] };
}

/** Answers one search, and the variants of it that explain its result. */
class Matcher {
  readonly #scope: MailScope;
  readonly #search: MailSearch;
  readonly #index: MailTextIndex | undefined;
  readonly #texts: TextLookup;
  readonly #origins: Origins;
  readonly #operatorIds = new Map<Field, Set<number>>();
  /** No index finds signs such as "%". */
  readonly #isScan: boolean;

  constructor(scope: MailScope, search: MailSearch, index?: MailTextIndex) {
    this.#scope = scope;
    this.#search = search;
    this.#index = index;
    this.#texts = new TextLookup(scope, index);
    this.#origins = new Origins(scope, index);
    const leaves = wordsOf(search).flatMap((leaf) => (leaf.kind === 'field' ? leavesOf(leaf.query) : leaf));
    this.#isScan = !index || leaves.some(({ kind }) => kind === 'signs');
  }

  async readUnindexed(): Promise<void> {
    if (wordsOf(this.#search).length > 0) this.#texts.scanHeadings(reachOf(this.#search), this.#isScan);
    if (needsBodies(this.#search) && this.#isScan) await this.#texts.scanBodies();
  }

  #idsOf(leaf: Leaf | Field, fields: TextField[]): Set<number> {
    if (leaf.kind !== 'field') return this.#texts.idsWith(leaf, fields);
    let ids = this.#operatorIds.get(leaf);
    if (!ids) {
      const messages = isRowOperator(leaf)
        ? listMessages(this.#scope, { mailboxes: this.#scope.visible, ...filterOf(this.#scope, leaf) })
        : this.#matching(reachOf(this.#search), leaf.query, ['subject']);
      ids = new Set(messages.map(({ id }) => id));
      this.#operatorIds.set(leaf, ids);
    }
    return ids;
  }

  /** A set that holds every match, so that a rare word need not be tested against all mail. `-a` has none. */
  #boundOf(query: Query, fields: TextField[]): Set<number> | undefined {
    if (query.kind === 'not') return undefined;
    if (!('parts' in query)) return this.#idsOf(query, fields);
    const bounds = query.parts.flatMap((part) => this.#boundOf(part, fields) ?? []).sort((a, b) => a.size - b.size);
    if (query.kind === 'and') return bounds[0];
    if (bounds.length < query.parts.length) return undefined;
    const filled = bounds.filter(({ size }) => size > 0);
    return filled.length === 1 ? filled[0] : new Set(filled.flatMap((ids) => [...ids]));
  }

  #matching(filter: MessageFilter, query: Query, fields: TextField[]): ListedMessage[] {
    const matches = testOf<ListedMessage>(query, (leaf) => {
      const ids = this.#idsOf(leaf, fields);
      return ({ id }) => ids.has(id);
    });
    return listMessages(this.#scope, filter, this.#boundOf(query, fields)).filter(matches);
  }

  /** Every match, newest first. `changes` may drop words, or choose among the mailboxes that the search reaches. */
  find(changes: Partial<MailSearch> = {}): ListedMessage[] {
    const search = { ...this.#search, ...changes };
    const fields = search.isHeadingsOnly ? TEXT_FIELDS.filter((field) => field !== 'body') : TEXT_FIELDS;
    const messages = search.query ? this.#matching(search, search.query, fields) : listMessages(this.#scope, search);
    return this.#origins.narrow(messages, search);
  }

  /** Says what `find` could not look at. */
  warnOfLimits(): void {
    const [scope, search, index] = [this.#scope, this.#search, this.#index];
    this.#origins.warnIfCut();
    if (index && this.#origins.unjudged) buildInBackground(scope.context, index);
    if (!search.query || !needsBodies(search)) return;
    // A message that `from:anna` rules out is no gap, just as with `sender`.
    const operators = (search.query.kind === 'and' ? search.query.parts : []).filter((part) =>
      leavesOf(part).every(isRowOperator),
    );
    const passes = testOf<number>({ kind: 'and', parts: operators }, (leaf) => (id) => this.#idsOf(leaf, []).has(id));
    const among = (ids: Set<number>): ListedMessage[] =>
      listMessages(scope, search, ids).filter(({ id }) => passes(id));
    const [unsearched] = among(new Set(this.#texts.scanned.flatMap(({ id, body }) => (body === undefined ? id : []))));
    if (unsearched) warnOfUnsearchedBodies(scope.context, unsearched, this.#isScan ? undefined : index);
    if (index) warnOfGaps(scope.context, index, among);
    else scope.context.warn("Attachments were searched by name only, as this Node's SQLite has no full-text search.");
  }

  /** Gives what the search knows of a hit beyond its row. */
  detailsFinder(): (id: number) => Promise<HitDetails> {
    const { query } = this.#search;
    const evidenceOf = query && needsBodies(this.#search) ? this.#texts.evidenceFinder(query) : undefined;
    return async (id) => ({ origin: this.#origins.known(id), ...(await evidenceOf?.(id)) });
  }
}

/** `use` runs while the index is held, and runs again if the index proves damaged. */
export async function withMatcher<Result extends object>(
  scope: MailScope,
  search: MailSearch,
  use: (matcher: Matcher) => Promise<Result>,
): Promise<Result> {
  const run = async (index?: MailTextIndex): Promise<Result> => {
    const matcher = new Matcher(scope, search, index);
    await matcher.readUnindexed();
    return use(matcher);
  };
  if (wordsOf(search).length === 0 && search.newsletters === undefined && !search.exchange) return run();
  const indexed = needsBodies(search) ? withFreshIndex(scope, reachOf(search), run) : withTextIndex(scope, run);
  return (await indexed) ?? run();
}
