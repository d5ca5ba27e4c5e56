import { homedir } from 'node:os';
import { join } from 'node:path';
import { allowedBy } from '../../core/names.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import { type Check, pane, readableChecks } from '../definition/check.ts';
import { openAddressBook } from './address-book.ts';

export async function checkContacts(context: Context): Promise<Check[]> {
  const { settings, policy } = context;
  if (process.platform === 'darwin' && settings.library === join(homedir(), 'Library')) {
    const message = 'Opening the Contacts database can raise a prompt. To try it, read the groups.';
    return [{ name: 'contacts', status: 'unchecked', message, link: pane('Contacts') }];
  }
  const { groups } = await openAddressBook(context);
  const { allowlist = [] } = policyOf(policy, 'contacts');
  return readableChecks(
    settings,
    'contacts',
    allowlist.filter((entry) => allowedBy([entry], groups).length === 0),
  );
}
