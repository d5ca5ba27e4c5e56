import { hasCode } from '../../core/errors.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import { type Check, pane, readableChecks } from '../shared/checks/check.ts';
import { storedNotes } from './store/source.ts';

export async function checkNotes(context: Context): Promise<Check[]> {
  try {
    return readableChecks(context.settings, 'notes', (await storedNotes(context)).unmatched);
  } catch (error) {
    const { allowlist } = policyOf(context.policy, 'notes');
    if (!(allowlist && hasCode(error, 'disk_access_denied'))) throw error;
    const message = `The folders will be read by scripting, which is slower. ${error.message}`;
    return [{ name: 'notes', status: 'warning', message, link: pane('AllFiles') }];
  }
}
