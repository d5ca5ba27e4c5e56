import type { Context } from '../../core/tools/definition.ts';
import { type Check, readableChecks } from '../shared/checks/check.ts';
import { listShortcuts } from './command.ts';
import { allowedAmong } from './read.ts';

export async function checkShortcuts(context: Context): Promise<Check[]> {
  const all = await listShortcuts(context.settings.helper.timeoutMs);
  return readableChecks(context.settings, 'shortcuts', allowedAmong(context, all).unmatched);
}
