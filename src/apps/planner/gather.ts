/** Asks several apps at once. An app that fails loses only its own part of the answer. */
import { type AppError, errorText, toAppError } from '../../core/errors.ts';
import type { ReadResult, ResultRecord } from '../../core/results/envelope.ts';
import { pageOf } from '../../core/results/page.ts';
import type { Matches } from '../../core/search/finder.ts';
import type { AppName } from '../../core/settings/policy.ts';
import { LIMITS } from '../../core/tools/arguments.ts';
import type { Context } from '../../core/tools/definition.ts';
import { storeNames } from '../../stores/open.ts';

export interface AppQuery {
  app: AppName;
  /** Each record that is found gets this `kind`. */
  kind: string;
  find(context: Context): Promise<Matches>;
}

export interface Gathered {
  records: ResultRecord[];
  /** Set when there were apps to ask and every one failed. */
  failure?: AppError;
}

/** Apps that are off are passed over. Failures are warned of first, since only so many warnings are shown. */
export async function gather(queries: AppQuery[], context: Context): Promise<Gathered> {
  const asked = queries.filter(({ app }) => context.policy.apps[app]);
  const later: string[] = [];
  const failures: AppError[] = [];
  const more: string[] = [];
  const parts = await Promise.all(
    asked.map(async ({ app, kind, find }): Promise<ResultRecord[]> => {
      try {
        const { records, total } = await find({ ...context, warn: (text) => void later.push(text) });
        if (total > records.length) more.push(`${app} ${records.length} of ${total}`);
        return records.map((record) => ({ kind, ...record }));
      } catch (error) {
        const failure = toAppError(error);
        failures.push(failure);
        context.warn(`Nothing from ${app} is included. ${errorText(failure)}`);
        return [];
      }
    }),
  );
  if (more.length > 0)
    context.warn(`Only the first matches are shown: ${more.sort().join(', ')}. Each app's own tool finds the rest.`);
  later.forEach(context.warn);
  return { records: parts.flat(), failure: failures.length === asked.length ? failures[0] : undefined };
}

/** Pages the gathered records. `limit` was for each app, so here only the page's size in bytes cuts the list. */
export async function paged(
  records: ResultRecord[],
  input: { cursor?: string },
  context: Context,
): Promise<ReadResult> {
  const page = await pageOf({
    input: { ...input, limit: undefined },
    defaultLimit: LIMITS.items,
    maxLimit: LIMITS.items,
    rows: [...records.entries()],
    keyOf: ([index]) => [index],
    present: (rows) => rows.map(([, record]) => record),
  });
  return { store: storeNames(context.settings), ...page };
}
