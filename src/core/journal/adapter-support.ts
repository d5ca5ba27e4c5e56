/** What the apps' history adapters share. */

import { AppError, quote } from '../errors.ts';
import { forbidden } from '../gate/input/validate.ts';
import type { Applied, Step } from '../gate/plan.ts';
import { type AppName, type Effect, effectRefusal } from '../settings/policy.ts';
import type { Context } from '../tools/definition.ts';
import type { Transition } from './entry.ts';

/** Opens an app for history. If its store cannot be read, only its own entries are left out. */
export async function openForHistory<Scope>(
  context: Context,
  open: (context: Context) => Promise<Scope>,
): Promise<Scope | undefined> {
  try {
    return await open(context);
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    context.warn(`Some changes may be left out. ${error.message}`);
    return undefined;
  }
}

export function requireUndoable(context: Context, app: AppName, { origin }: Transition): void {
  requireEffect(context, app, 'write');
  if (origin !== context.settings.library) {
    throw new AppError(
      'conflict',
      `That change was made in another library (${quote(origin)}). Undo it with the settings that made it.`,
    );
  }
}

export function asRestored(step: Step): Step {
  return {
    ...step,
    async apply(): Promise<Applied> {
      const applied = await step.apply();
      return { ...applied, records: applied.records.map((record) => ({ ...record, result: 'restored' })) };
    },
  };
}

export function requireEffect({ policy }: Context, app: AppName, effect: Effect): void {
  const reason = effectRefusal(policy, app, effect);
  if (reason) throw forbidden('This undo', reason);
}

export function changedSinceError(label: string, how: string): AppError {
  return new AppError(
    'conflict',
    `The ${label} has changed since: ${how}. Nothing was undone. Undo the later change first, or edit it directly.`,
  );
}

/** `title was "a" and is now "b"`, for the first few fields that differ. */
export function describeChange(then: Record<string, unknown>, now: Record<string, unknown>, names: string[]): string {
  const show = (value: unknown): string =>
    value === undefined ? 'unset' : quote(typeof value === 'string' ? value : JSON.stringify(value));
  return names
    .slice(0, 4)
    .map((name) => `${name} was ${show(then[name])} and is now ${show(now[name])}`)
    .join('; ');
}
