/** Mail's index as one caller may see it. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { AppError, quote } from '../../../core/errors.ts';
import { policyOf } from '../../../core/settings/policy.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { listFolder, storeMissing } from '../../../macos/disk-access.ts';
import { type Database, openDatabase } from '../../../macos/sqlite.ts';
import { removeUnguardedIndex } from '../text-index/location.ts';
import { allowedMailboxes, fullName, type Mailbox, readMailboxes } from './mailboxes.ts';

export const STORE = 'mail';
const INDEX = 'MailData/Envelope Index';

export interface MailScope {
  context: Context;
  index: Database;
  /** Mail's data folder, such as `~/Library/Mail/V10`. */
  root: string;
  /** The mailboxes that the allowlist lets be seen. */
  visible: Mailbox[];
  /** Entries of the allowlist that allow nothing. */
  unmatched: string[];
  /** Every mailbox by row, hidden ones included, as a visible message's file may lie in a hidden mailbox. */
  all: Map<number, Mailbox>;
  hasSeveralAccounts: boolean;
  /** The accounts' user names, which are mostly the user's addresses. In lower case. */
  ownAddresses: string[];
}

function findRoot(library: string): string {
  const folder = join(library, 'Mail');
  const root = listFolder('Mail', folder)
    .filter((name) => /^V\d+$/.test(name))
    .sort((a, b) => Number(b.slice(1)) - Number(a.slice(1)))
    .map((name) => join(folder, name))
    .find((path) => existsSync(join(path, INDEX)));
  if (!root) throw storeMissing('Mail', folder);
  return root;
}

/** Without their names, accounts go by their ids, and an allowlist entry that names an account matches nothing. */
async function readAccounts(library: string): Promise<{ names: Record<string, string>; ownAddresses: string[] }> {
  try {
    const accounts = await openDatabase('Internet Accounts', join(library, 'Accounts/Accounts4.sqlite'));
    return accounts.cached(readAccounts, () => {
      const rows = accounts.all<{
        id: string;
        name: string;
        user: string | null;
      }>(`SELECT a.ZIDENTIFIER AS id, a.ZUSERNAME AS user,
        COALESCE(a.ZACCOUNTDESCRIPTION, p.ZACCOUNTDESCRIPTION, a.ZUSERNAME, p.ZUSERNAME, a.ZIDENTIFIER) AS name
        FROM ZACCOUNT a LEFT JOIN ZACCOUNT p ON p.ROWID = ${accounts.optional('ZACCOUNT', 'ZPARENTACCOUNT', 'a')}`);
      const names = Object.fromEntries(rows.map(({ id, name }) => [id, name]));
      return { names, ownAddresses: rows.flatMap(({ user }) => user?.toLowerCase() ?? []) };
    });
  } catch (error) {
    if (error instanceof AppError) return { names: {}, ownAddresses: [] };
    throw error;
  }
}

/** Changes nothing on disk, as `doctor` requires. */
export async function readScope(context: Context): Promise<MailScope> {
  const { library } = context.settings;
  const { allowlist } = policyOf(context.policy, 'mail');
  const root = findRoot(library);
  const index = await openDatabase('Mail', join(root, INDEX));
  const { names, ownAddresses } = await readAccounts(library);
  const { ambiguous: unclear, ...mailboxes } = index.cached(JSON.stringify([names, allowlist]), () => {
    const all = readMailboxes(index, names);
    const allowed = allowedMailboxes(all, allowlist);
    const hasSeveralAccounts = new Set(allowed.visible.map(({ accountId }) => accountId)).size > 1;
    return { all: new Map(all.map((mailbox) => [mailbox.row, mailbox])), ...allowed, hasSeveralAccounts };
  });
  for (const entry of unclear) {
    context.warn(
      `${quote(entry)} in MAIL_MAILBOXES could start with an account or with a mailbox, so it allows nothing. For the mailbox, the user can put its account in front: ${quote(`ACCOUNT/${entry}`)}. For the account, an id as \`mailboxes\` gives with \`detail\`, or its start: "imap://ACCOUNT-ID/*".`,
    );
  }
  if (allowlist && mailboxes.visible.length === 0 && unclear.length === 0)
    context.warn('MAIL_MAILBOXES matches no mailbox, so no mail can be seen. Only the user can change that.');
  return { context, index, root, ownAddresses, ...mailboxes };
}

export function openMail(context: Context): Promise<MailScope> {
  removeUnguardedIndex(context);
  return readScope(context);
}

/** A mailbox's name as replies show it, which is valid as a `mailbox` argument. */
export function mailboxName({ hasSeveralAccounts }: Pick<MailScope, 'hasSeveralAccounts'>, mailbox: Mailbox): string {
  return hasSeveralAccounts ? fullName(mailbox) : mailbox.path;
}
