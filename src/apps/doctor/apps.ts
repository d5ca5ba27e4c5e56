/** Whether Notes, Mail, Contacts and Shortcuts can be read. No script runs, since that would prompt. */
import { homedir } from 'node:os';
import { join } from 'node:path';
import { AppError } from '../../core/errors.ts';
import { allowedBy } from '../../core/names.ts';
import { type AppName, policyOf } from '../../core/settings/policy.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { StoreApp } from '../../stores/open.ts';
import { openAddressBook } from '../contacts/address-book.ts';
import { openMail } from '../mail/scope.ts';
import { storedNotes } from '../notes/store/source.ts';
import { allowlistChecks, type Check, pane } from '../shared/checks/check.ts';
import { listShortcuts } from '../shortcuts/command.ts';
import { allowedAmong } from '../shortcuts/read.ts';

type OtherApp = Exclude<AppName, StoreApp>;

/** Each opens its app, and gives the entries of the allowlist that allow nothing. */
const UNMATCHED: Record<OtherApp, (context: Context, entries: readonly string[]) => Promise<string[]>> = {
  notes: async (context) => (await storedNotes(context)).unmatched,
  mail: async (context) => (await openMail(context)).unmatched,
  async contacts(context, entries) {
    const { groups } = await openAddressBook(context);
    return entries.filter((entry) => allowedBy([entry], groups).length === 0);
  },
  shortcuts: async (context) => allowedAmong(context, await listShortcuts(context.settings.helper.timeoutMs)).unmatched,
};

export async function checkApp(settings: Settings, app: OtherApp): Promise<Check[]> {
  const { policy, library } = settings;
  if (app === 'contacts' && process.platform === 'darwin' && library === join(homedir(), 'Library')) {
    const message = 'Opening its database can raise a prompt. To try it, read the groups.';
    return [{ name: app, status: 'unchecked', message, link: pane('Contacts') }];
  }
  const { allowlist } = policyOf(policy, app);
  const context: Context = { settings, policy, now: Date.now(), newToken: () => '', warn() {}, fromCommandLine: false };
  try {
    const unmatched = await UNMATCHED[app](context, allowlist ?? []);
    return [{ name: app, status: 'ok', message: 'It can be read.' }, ...allowlistChecks(app, allowlist, unmatched)];
  } catch (error) {
    if (!(app === 'notes' && allowlist && error instanceof AppError && error.code === 'disk_access_denied'))
      throw error;
    const message = `The folders will be read by scripting, which is slower. ${error.message}`;
    return [{ name: app, status: 'warning', message, link: pane('AllFiles') }];
  }
}
