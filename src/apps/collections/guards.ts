/** What must hold before a list or calendar changes, whether by its tool or by an undo. */
import { AppError, quote } from '../../core/errors.ts';
import { forbidden } from '../../core/gate/input/validate.ts';
import { allowedBy, sameName, sameSpelling } from '../../core/names.ts';
import type { Collection } from '../../model/types.ts';
import type { Scope } from './scope.ts';

/** Under an allowlist a collection must stay visible, or its write could be neither read back nor undone. */
export function requireAllowedName(scope: Scope, title: string, id = ''): void {
  const { allowlist } = scope.access;
  const isListed = allowlist?.some((entry) => entry === id || sameSpelling(entry, title));
  if (!allowlist || isListed) return;
  const current = scope.collection(id);
  if (
    current &&
    !current.shadowsHidden &&
    sameName(current.title, title) &&
    allowedBy(allowlist, [{ id, title }]).length > 0
  )
    return;
  throw forbidden(
    `A ${scope.nouns.collection} named ${quote(title)}`,
    `it would be outside ${scope.context.settings.apps[scope.app].settings.allowlistVariable}`,
  );
}

/** `losesName` is true for a rename or a delete. */
export function requireMutable(scope: Scope, collection: Collection, losesName: boolean): void {
  const subject = `The ${scope.nouns.collection} ${quote(collection.title)}`;
  if (collection.immutable) throw new AppError('read_only', `${subject} cannot be renamed, recoloured or deleted.`);
  if (losesName && collection.shadowsHidden) {
    throw forbidden(
      `Renaming or deleting ${quote(collection.title)}`,
      `it would change what ${scope.context.settings.apps[scope.app].settings.allowlistVariable} matches`,
    );
  }
}

/** Two collections of one name could afterwards be told apart only by id. */
export function requireFreeName(scope: Scope, title: string, account: string | undefined, id?: string): void {
  const isSame = (other: Collection): boolean =>
    sameSpelling(other.title, title) && (!account || other.account === account);
  const twin = scope.collections.find((other) => other.id !== id && isSame(other));
  if (twin) {
    throw new AppError(
      'conflict',
      `A ${scope.nouns.collection} named ${quote(title)} already exists (id ${quote(twin.id)}). Use it, or choose another name.`,
    );
  }
}
