import { quote } from '../../core/errors.ts';
import { matchName, type Named } from '../../core/names.ts';
import type { ReadResult } from '../../core/results/envelope.ts';
import { pageOf } from '../../core/results/page.ts';
import type { Finder } from '../../core/search/finder.ts';
import { matcherOf } from '../../core/search/match.ts';
import type { Query } from '../../core/search/query.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import { listShortcuts } from '../../macos/shortcuts.ts';
import type { ReadInput } from './tools.ts';

export const STORE = 'shortcuts';

/** A name that two shortcuts share allows neither: the second could be anything that the user installed later. */
export async function allowedShortcuts({
  policy,
  settings,
}: Context): Promise<{ allowed: Named[]; unmatched: string[] }> {
  const all = await listShortcuts(settings.helper.timeoutMs);
  const allowed = new Set<Named>();
  const unmatched: string[] = [];
  for (const entry of policyOf(policy, 'shortcuts').allowlist ?? []) {
    const [match, ...others] = matchName(all, entry);
    if (match && others.length === 0) allowed.add(match);
    else unmatched.push(entry);
  }
  return { allowed: [...allowed], unmatched };
}

export async function readShortcuts(input: ReadInput, context: Context): Promise<ReadResult> {
  const { allowed, unmatched } = await allowedShortcuts(context);
  for (const entry of unmatched)
    context.warn(`${quote(entry)} in SHORTCUTS_NAMES names no single shortcut, so it allows nothing.`);
  const { maxResults } = policyOf(context.policy, 'shortcuts');
  const page = await pageOf({
    input,
    defaultLimit: maxResults,
    maxLimit: maxResults,
    rows: allowed,
    keyOf: ({ title, id }) => [title.slice(0, 200).toLowerCase(), id],
    present: (rows) => rows.map(({ id, title }) => ({ id, title })),
  });
  return { store: STORE, ...page };
}

/** Finds the allowed shortcuts by name. */
export async function shortcutFinder(context: Context): Promise<Finder> {
  const { allowed } = await allowedShortcuts(context);
  const find = (query: Query): Named[] => {
    const matches = matcherOf(query);
    return allowed.filter(({ title }) => matches([title]));
  };
  return {
    count: (query) => find(query).length,
    async first({ query }, limit) {
      const found = find(query);
      const shown = found.slice(0, Math.min(limit, policyOf(context.policy, 'shortcuts').maxResults));
      return { records: shown.map(({ id, title }) => ({ id, title })), total: found.length };
    },
  };
}
