/** The mailboxes that a name in a call means. */
import { AppError, quote } from '../../../core/errors.ts';
import { fold, nameNotFound, sameName } from '../../../core/names.ts';
import { exactlyNamed, fullName, type Mailbox, withPath } from './mailboxes.ts';
import { roleOf } from './roles.ts';
import { type MailScope, mailboxName } from './scope.ts';

const ROLES = ['drafts', 'sent', 'trash', 'junk', 'archive'] as const;
type Role = (typeof ROLES)[number];
/** Scripting does not say which mailbox is the archive, so it is known by its usual names, folded. */
const ARCHIVE_NAME =
  /^(archives?|archiv|archivo|archivado|archivio|archief|archiwum|arkiv|arkisto|arquivo|архив|アーカイブ|归档|封存|아카이브)$/;
const NAMES_SHOWN = 50;

function roleNamed(name: string): Role | undefined {
  return ROLES.find((role) => sameName(role, name));
}

function ambiguous(scope: MailScope, name: string, matches: Mailbox[]): AppError {
  const names = matches.map((mailbox) => mailboxName(scope, mailbox));
  const areClear = names.every((each) => exactlyNamed(scope.visible, each).matches.length === 1);
  const choices = areClear ? names : matches.map(({ id }) => id);
  return new AppError(
    'ambiguous',
    `More than one mailbox is named ${quote(name)}. Give one of these instead: ${choices.slice(0, NAMES_SHOWN).map(quote).join(', ')}.`,
  );
}

function notAmong(scope: MailScope, name: string, choices: Mailbox[]): AppError {
  const names = choices.map((mailbox) => mailboxName(scope, mailbox));
  return nameNotFound('Mailbox', name, names);
}

function endingIn(mailboxes: Mailbox[], name: string): Mailbox[] {
  return mailboxes.filter(({ segments }) => sameName(segments.at(-1) ?? '', name));
}

/** Gmail's archive is All Mail, which is the mailbox that stores its labels' messages. */
function isArchive({ all }: MailScope, { row, segments }: Mailbox): boolean {
  const storesLabels = [...all.values()].some(({ source }) => source === row);
  return storesLabels || (segments.length === 1 && ARCHIVE_NAME.test(fold(segments[0] ?? '')));
}

/** The index does not say which mailbox has a role, and its name is in the user's language, so Mail is asked. */
async function withRole(scope: MailScope, role: Role, among: Mailbox[], isRequired: boolean): Promise<Mailbox[]> {
  if (role === 'archive' || among.length === 0) return among.filter((mailbox) => isArchive(scope, mailbox));
  const { mailScript } = await import('../scripting/runner.ts');
  const holders = await mailScript(scope.context)
    .read('role', { role })
    .catch((error) => {
      if (isRequired || !(error instanceof AppError)) throw error;
      scope.context.warn(`Accounts that have another name for ${quote(role)} were left out. ${error.message}`);
      return [];
    });
  return holders.flatMap((holder) => {
    const own = among.filter(({ accountId }) => accountId === holder.accountId);
    const exact = withPath(own, holder.name);
    return exact.length > 0 ? exact : endingIn(own, holder.name);
  });
}

/** A whole path wins over a last segment, and in each account a name wins over a role. `usual` are known to have it. */
async function matching(scope: MailScope, name: string, among: Mailbox[], usual: Mailbox[] = []): Promise<Mailbox[]> {
  const { matches: exact, isAmbiguous } = exactlyNamed(among, name);
  if (isAmbiguous) throw ambiguous(scope, name, exact);
  const role = roleNamed(name);
  // A folder such as `Projects/Archive` is not its account's archive.
  const sure = [...new Set([...exact, ...usual])];
  const named = sure.length > 0 || role === 'archive' ? sure : endingIn(among, name);
  if (sure.length === 0 && new Set(named.map(({ path }) => path)).size > 1) throw ambiguous(scope, name, named);
  if (!role) return named;
  const others = among.filter(
    ({ accountId, isLocal }) => !isLocal && !named.some((mailbox) => mailbox.accountId === accountId),
  );
  return [...named, ...(await withRole(scope, role, others, named.length === 0))];
}

/** Finds one mailbox by name, or the same mailbox in several accounts. */
export async function findMailboxes(scope: MailScope, name: string): Promise<Mailbox[]> {
  const role = roleNamed(name);
  const usual = scope.visible.filter((mailbox) => role && roleOf(mailbox) === role);
  const found = await matching(scope, name, scope.visible, usual);
  if (found.length === 0) throw notAmong(scope, name, scope.visible);
  return found;
}

/**
 * Where a message of this account moves to. Another account is another server, so its mailboxes are reached only by
 * their full name, and no error offers them.
 */
export async function findTarget(scope: MailScope, name: string, accountId: string): Promise<Mailbox> {
  const own = scope.visible.filter((mailbox) => mailbox.accountId === accountId);
  const local = scope.visible.filter(({ isLocal }) => isLocal);
  const spelledOut = scope.visible.filter((mailbox) => mailbox.id === name || sameName(name, fullName(mailbox)));
  let matches = await matching(scope, name, [...new Set([...own, ...spelledOut])]);
  if (matches.length === 0 && !roleNamed(name)) matches = await matching(scope, name, local);
  const [target, ...others] = matches;
  if (!target) throw notAmong(scope, name, [...own, ...local]);
  if (others.length > 0) throw ambiguous(scope, name, matches);
  return target;
}
