/** What the adapters of items and of collections share. */

import * as z from 'zod';
import { AppError, quote } from '../../../core/errors.ts';
import { requireEffect } from '../../../core/journal/adapter-support.ts';
import type { JournalEntry, Transition } from '../../../core/journal/entry.ts';
import { stateGuard } from '../../../core/journal/history-adapter.ts';
import type { IdRemapping } from '../../../core/journal/id-remapping.ts';
import { sameSpelling } from '../../../core/names.ts';
import { originOf } from '../../../core/settings/origin.ts';
import type { StoreApp } from '../../../core/settings/policy.ts';
import { policyOf } from '../../../core/settings/policy.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { type CollectionState, openScope, type Scope } from '../../collections/scope.ts';

const collection = z.object({ id: z.string(), title: z.string(), writable: z.boolean() });
export const isCollectionState = stateGuard<CollectionState>({ collection });

const scopes = new WeakMap<Context, Partial<Record<StoreApp, Promise<Scope>>>>();

/** A store is opened only when needed: listing history under no allowlist touches none. */
function scopeFor(context: Context, app: StoreApp): Promise<Scope> {
  const opened = scopes.get(context) ?? {};
  scopes.set(context, opened);
  opened[app] ??= openScope(context, app);
  return opened[app];
}

/** Whether the allowlist lets this collection be seen, judged by what it is called now. */
export async function canSeeIn(
  context: Context,
  app: StoreApp,
  origin: string,
  id: string,
  remapping: IdRemapping,
): Promise<boolean> {
  if (!policyOf(context.policy, app).allowlist) return true;
  if (origin !== originOf(context.settings, app)) return false;
  const scope = await scopeFor(context, app);
  return scope.collection(remapping.follow(scope.nouns.collection, id)) !== undefined;
}

export async function canSeeCollection(
  context: Context,
  app: StoreApp,
  id: string,
  from: { transition: Transition; entry: JournalEntry; remapping: IdRemapping },
): Promise<boolean> {
  if (await canSeeIn(context, app, from.transition.origin, id, from.remapping)) return true;
  if (from.transition.origin !== originOf(context.settings, app)) return false;
  const { allowlist = [] } = policyOf(context.policy, app);
  const subject = (await scopeFor(context, app)).nouns.collection;
  // A collection that this very change deleted has no present name, so its last name is judged.
  const deleted = from.entry.steps
    .filter(({ outcome }) => outcome === 'applied')
    .flatMap(({ transitions }) => transitions)
    .find((each) => each.subject === subject && each.before?.ref.id === id && !each.after)?.before;
  const title = deleted && isCollectionState(deleted) ? deleted.collection.title : undefined;
  return (
    title !== undefined && !from.entry.undoneBy && allowlist.some((name) => name === id || sameSpelling(name, title))
  );
}

/** An undo is a write like any other: it must be allowed, and in the store where the change was made. */
export async function scopeForUndo(context: Context, app: StoreApp, transition: Transition): Promise<Scope> {
  if (transition.origin !== originOf(context.settings, app)) {
    throw new AppError(
      'conflict',
      `That change was made in another store (${transition.store}: ${quote(transition.origin)}). Undo it with the settings that made it.`,
    );
  }
  requireEffect(context, app, 'write');
  return scopeFor(context, app);
}
