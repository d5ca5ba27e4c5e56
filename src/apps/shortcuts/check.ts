import type { Context } from '../../core/tools/definition.ts';
import { listShortcuts } from '../../macos/shortcuts.ts';
import { type Check, readableChecks } from '../shared/checks/check.ts';
import { allowedAmong } from './read.ts';

export async function checkShortcuts(context: Context): Promise<Check[]> {
  const all = await listShortcuts(context.settings.helper.timeoutMs);
  return readableChecks(context.settings, 'shortcuts', allowedAmong(context, all).unmatched);
}
