import type { Context } from '../../core/tools/definition.ts';
import { type Check, readableChecks } from '../shared/checks/check.ts';
import { openMail } from './scope.ts';

export async function checkMail(context: Context): Promise<Check[]> {
  return readableChecks(context.settings, 'mail', (await openMail(context)).unmatched);
}
