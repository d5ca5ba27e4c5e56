import type { ReadResult } from '../../../core/results/envelope.ts';
import { decodeCursor, type Page, pageOf } from '../../../core/results/page.ts';
import { policyOf } from '../../../core/settings/policy.ts';
import { parseRange } from '../../../core/time/range.ts';
import type { Context } from '../../../core/tools/definition.ts';
import type { MessageFilter } from '../envelope-index/conditions.ts';
import { findMessages, type Hit } from '../envelope-index/query.ts';
import { type MailScope, openMail, STORE } from '../envelope-index/scope.ts';
import type { SearchInput } from '../inputs.ts';
import { type HitDetails, MESSAGES_A_PAGE, presentMessages } from '../read/page.ts';
import { filterFor, warnOfJunkAndTrash, warnOfUnknownPeople } from './filter.ts';

/** Gives `count` hits from `start` on, newest first, and how many there are in all. */
type HitSource = (count: number, start?: Hit) => { hits: Hit[]; total: number };

/** The last message of the page before. */
function startOfPage(input: SearchInput): Hit | undefined {
  const position = decodeCursor(input);
  const [received, id] = Array.isArray(position) && Array.isArray(position[0]) ? position[0] : [];
  return typeof received === 'number' && typeof id === 'number' ? { received: -received, id: -id } : undefined;
}

async function pageOfHits(
  scope: MailScope,
  input: SearchInput,
  source: HitSource,
  detailsOf?: (id: number) => Promise<HitDetails>,
): Promise<Page> {
  const { maxResults } = policyOf(scope.context.policy, 'mail');
  const limit = Math.min(input.limit ?? MESSAGES_A_PAGE, maxResults);
  // Two more than a page are needed: the message that the page starts from, and one to show that more follow.
  const { hits, total } = source(limit + 2, startOfPage(input));
  const { records, nextCursor } = await pageOf({
    input,
    defaultLimit: limit,
    maxLimit: maxResults,
    rows: hits,
    keyOf: ({ received, id }) => [-received, -id],
    present: (shown) => presentMessages(scope, shown, input.detail ? {} : undefined, detailsOf),
  });
  return { records, total, nextCursor };
}

function sourceOf(all: Hit[]): HitSource {
  return (count, start) => {
    const first = start ? all.findIndex(({ received, id }) => (received - start.received || id - start.id) <= 0) : 0;
    return { hits: first < 0 ? [] : all.slice(first, first + count), total: all.length };
  };
}

/** A plain list, which Mail's own index pages and counts. */
function listed(scope: MailScope, input: SearchInput, filter: MessageFilter): Promise<Page> {
  warnOfJunkAndTrash(scope, filter, (places) => findMessages(scope, { ...filter, ...places }, 1).total);
  return pageOfHits(scope, input, (count, start) => findMessages(scope, filter, count, start));
}

async function matched(scope: MailScope, input: SearchInput, filter: MessageFilter): Promise<Page> {
  const [{ withMatcher }, { parseMailSearch }] = await Promise.all([import('./matches.ts'), import('./operators.ts')]);
  const { newsletters } = input;
  const { warn } = scope.context;
  const search = input.search?.trim() ? parseMailSearch(input.search) : undefined;
  const wanted = { ...filter, query: search?.query, newsletters, isHeadingsOnly: input.searchBodies === false };
  return withMatcher(scope, wanted, async (matcher) => {
    const hits = matcher.find();
    matcher.warnOfLimits();
    const leftOut = warnOfJunkAndTrash(scope, filter, (places) => matcher.find(places).length);
    if (!search && hits.length === 0 && newsletters === false) {
      const count = matcher.find({ newsletters: undefined }).length;
      if (count > 0) warn(`Only newsletters match, ${count} of them: call mail_read again without newsletters.`);
    }
    if (search && hits.length + leftOut === 0) {
      const { explainEmpty } = await import('../../../core/search/explain.ts');
      for (const text of await explainEmpty(search, 'mail_read', (query) => matcher.find({ query }).length)) warn(text);
    }
    if (input.groupBy) return (await import('./senders.ts')).pageOfSenders(scope, input, hits);
    return pageOfHits(scope, input, sourceOf(hits), matcher.detailsFinder());
  });
}

export async function searchMessages(input: SearchInput, context: Context): Promise<ReadResult> {
  const scope = await openMail(context);
  const range = await parseRange(input, context, { isPast: true });
  const [from, to] = [range?.from, range?.to].map((at) => at && at / 1000);
  const filter = { ...(await filterFor(scope, input)), from, to };
  const isPlain = !input.search?.trim() && input.newsletters === undefined && !filter.exchange && !input.groupBy;
  const page = await (isPlain ? listed : matched)(scope, input, filter);
  if (page.total === 0) warnOfUnknownPeople(scope, input, filter);
  return { store: STORE, ...page, window: range?.shown };
}
