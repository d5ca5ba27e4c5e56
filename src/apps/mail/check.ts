import type { Context } from '../../core/tools/definition.ts';
import { type Check, readableChecks } from '../shared/checks/check.ts';
import { openMail } from './scope.ts';
import { type IndexState, indexState } from './text-index/open.ts';

const BUILD = 'A search starts building it, and `apple-events-mcp mail index` builds it now.';

function describe(state: IndexState): Omit<Check, 'name'> {
  if (state === 'in memory')
    return { status: 'ok', message: 'The index is kept in memory, and built anew by each server.' };
  if (state === 'damaged')
    return { status: 'warning', message: `The index is damaged, and will be replaced. ${BUILD}` };
  if (state === 'unsupported') {
    const message = "This Node's SQLite has no full-text search, so a search reads each message. Use a newer Node.";
    return { status: 'warning', message };
  }
  const holds = `The index holds ${state.held} of ${state.allowed} allowed messages.`;
  return { status: 'ok', message: state.held < state.allowed ? `${holds} ${BUILD}` : holds };
}

export async function checkMail(context: Context): Promise<Check[]> {
  const scope = await openMail(context);
  const index = { name: 'mail index', ...describe(await indexState(scope)) };
  return [...readableChecks(context.settings, 'mail', scope.unmatched), index];
}
