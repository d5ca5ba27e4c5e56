/** Mail's index as one caller may see it. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { AppError, quote } from '../../core/errors.ts';
import { nameNotFound, sameName } from '../../core/names.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import { type Database, listFolder, openDatabase, storeMissing } from '../../macos/sqlite.ts';
import { allowedMailboxes, exactlyNamed, fullName, type Mailbox, readMailboxes, withPath } from './mailboxes.ts';

export const STORE = 'mail';
const INDEX = 'MailData/Envelope Index';
const ROLES = ['drafts', 'sent', 'trash', 'junk'] as const;
const NAMES_SHOWN = 50;

export interface MailScope {
  context: Context;
  index: Database;
  /** As in `~/Library/Mail/V10`. */
  root: string;
  /** The mailboxes that the allowlist lets be seen. */
  visible: Mailbox[];
  /** Entries of the allowlist that allow nothing. */
  unmatched: string[];
  /** Hidden ones too, by row: a visible message's file may lie in one. */
  all: Map<number, Mailbox>;
  hasSeveralAccounts: boolean;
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

/** Without them accounts go by their ids, and an allowlist entry that names one matches nothing. */
async function accountNames(library: string): Promise<Record<string, string>> {
  try {
    const accounts = await openDatabase('Internet Accounts', join(library, 'Accounts/Accounts4.sqlite'));
    return accounts.cached(accountNames, () => {
      const rows = accounts.all<{ id: string; name: string }>(`SELECT a.ZIDENTIFIER AS id,
        COALESCE(a.ZACCOUNTDESCRIPTION, p.ZACCOUNTDESCRIPTION, a.ZUSERNAME, p.ZUSERNAME, a.ZIDENTIFIER) AS name
        FROM ZACCOUNT a LEFT JOIN ZACCOUNT p ON p.ROWID = ${accounts.optional('ZACCOUNT', 'ZPARENTACCOUNT', 'a')}`);
      return Object.fromEntries(rows.map(({ id, name }) => [id, name]));
    });
  } catch (error) {
    if (error instanceof AppError) return {};
    throw error;
  }
}

export async function openMail(context: Context): Promise<MailScope> {
  const { library } = context.settings;
  const { allowlist } = policyOf(context.policy, 'mail');
  const root = findRoot(library);
  const index = await openDatabase('Mail', join(root, INDEX));
  const names = await accountNames(library);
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
  return { context, index, root, ...mailboxes };
}

/** Valid as a `mailbox` argument. */
export function nameOf({ hasSeveralAccounts }: Pick<MailScope, 'hasSeveralAccounts'>, mailbox: Mailbox): string {
  return hasSeveralAccounts ? fullName(mailbox) : mailbox.path;
}

function ambiguous(scope: MailScope, name: string, matches: Mailbox[]): AppError {
  const names = matches.map((mailbox) => nameOf(scope, mailbox));
  const areClear = names.every((each) => exactlyNamed(scope.visible, each).matches.length === 1);
  const choices = areClear ? names : matches.map(({ id }) => id);
  return new AppError(
    'ambiguous',
    `More than one mailbox is named ${quote(name)}. Give one of these instead: ${choices.slice(0, NAMES_SHOWN).map(quote).join(', ')}.`,
  );
}

/**
 * The index does not say which mailbox holds drafts, and its name is in the user's language. So for a role's name,
 * Mail is asked about the accounts in which `named` has nothing.
 */
async function withRole(scope: MailScope, name: string, named: Mailbox[]): Promise<Mailbox[]> {
  const role = ROLES.find((each) => sameName(each, name));
  const others = scope.visible.filter(
    ({ accountId, isLocal }) => !isLocal && !named.some((mailbox) => mailbox.accountId === accountId),
  );
  if (!role || others.length === 0) return [];
  const { mailScript } = await import('./script.ts');
  const holders = await mailScript(scope.context)
    .read('role', { role })
    .catch((error) => {
      if (named.length === 0 || !(error instanceof AppError)) throw error;
      scope.context.warn(`Accounts that have another name for ${quote(name)} were left out. ${error.message}`);
      return [];
    });
  return holders.flatMap((holder) => {
    const own = others.filter(({ accountId }) => accountId === holder.accountId);
    const exact = withPath(own, holder.name);
    return exact.length > 0 ? exact : endingIn(own, holder.name);
  });
}

function endingIn(mailboxes: Mailbox[], name: string): Mailbox[] {
  return mailboxes.filter(({ segments }) => sameName(segments.at(-1) ?? '', name));
}

/** One mailbox, or the same one in several accounts. A whole path wins over a last segment, and that over a role. */
export async function findMailboxes(scope: MailScope, name: string): Promise<Mailbox[]> {
  const { matches: exact, isAmbiguous } = exactlyNamed(scope.visible, name);
  if (isAmbiguous) throw ambiguous(scope, name, exact);
  const named = exact.length > 0 ? exact : endingIn(scope.visible, name);
  if (exact.length === 0 && new Set(named.map(({ path }) => path)).size > 1) throw ambiguous(scope, name, named);
  const found = [...named, ...(await withRole(scope, name, named))];
  if (found.length > 0) return found;
  throw nameNotFound(
    'Mailbox',
    name,
    scope.visible.map((mailbox) => nameOf(scope, mailbox)),
  );
}

/** Where a message moves to. A name that several accounts have means the one in the message's own. */
export function chooseTarget(scope: MailScope, name: string, matches: Mailbox[], accountId: string): Mailbox {
  const own = matches.filter((mailbox) => mailbox.accountId === accountId);
  const choices = own.length > 0 ? own : matches;
  const [target] = choices;
  if (!target || choices.length > 1) throw ambiguous(scope, name, choices);
  // Moving to another account hands the message to another server, so it must be asked for by name.
  if (own.length === 0 && !target.isLocal && name !== target.id && !sameName(name, fullName(target))) {
    throw new AppError(
      'not_found',
      `The message's account has no mailbox ${quote(name)}. To move it to another account, give ${quote(fullName(target))}.`,
    );
  }
  return target;
}
