import type { Context } from '../../core/tools/definition.ts';
import { type Check, readableChecks } from '../definition/check.ts';
import { allowedShortcuts } from './read.ts';

export async function checkShortcuts(context: Context): Promise<Check[]> {
  return readableChecks(context.settings, 'shortcuts', (await allowedShortcuts(context)).unmatched);
}
