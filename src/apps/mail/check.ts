import type { Context } from '../../core/tools/definition.ts';
import { type Check, readableChecks } from '../definition/check.ts';
import { readScope } from './envelope-index/scope.ts';
import { indexPath, unguardedIndex } from './text-index/location.ts';
import { type IndexState, indexState } from './text-index/open.ts';

const BUILD = 'A search starts building it, and `apple-events-mcp mail index` builds it now.';
const IN_MEMORY = 'is kept in memory, and built anew by each server.';

function describe(state: IndexState, path: string): Omit<Check, 'name'> {
  if (state === 'private') return { status: 'ok', message: `The index ${IN_MEMORY}` };
  if (state === 'unwritable')
    return { status: 'warning', message: `${path} cannot be written, so the index ${IN_MEMORY}` };
  if (state === 'damaged')
    return { status: 'warning', message: `The index is damaged, and will be replaced. ${BUILD}` };
  if (state === 'unsupported') {
    const message = "This Node's SQLite has no full-text search, so a search reads each message. Use a newer Node.";
    return { status: 'warning', message };
  }
  const { held, allowed, queued } = state;
  const waiting = queued > 0 ? `, and lacks the attachments of ${queued}` : '';
  const holds = `The index holds ${held} of ${allowed} allowed messages${waiting}.`;
  return { status: 'ok', message: held < allowed || queued > 0 ? `${holds} ${BUILD}` : `${holds} It is at ${path}.` };
}

function unguardedCheck(context: Context): Check[] {
  const folder = unguardedIndex(context);
  const message = `macOS does not guard ${folder}. The next use of mail deletes it, or you can now.`;
  return folder ? [{ name: 'old mail index', status: 'warning', message }] : [];
}

export async function checkMail(context: Context): Promise<Check[]> {
  const scope = await readScope(context);
  const index = { name: 'mail index', ...describe(await indexState(scope), indexPath(context)) };
  return [...readableChecks(context.settings, 'mail', scope.unmatched), index, ...unguardedCheck(context)];
}
