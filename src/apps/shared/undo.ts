/** What the adapters of Mail and Contacts share. */
import { AppError, quote } from '../../core/errors.ts';
import type { Applied, Step } from '../../core/gate/plan.ts';
import { forbidden } from '../../core/gate/validate.ts';
import type { Transition } from '../../core/journal/entry.ts';
import { type AppName, effectRefusal } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';

/** An app whose store cannot be read costs its own entries, not the whole of history. */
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

export function requireUndoable({ policy, settings }: Context, app: AppName, { origin }: Transition): void {
  const reason = effectRefusal(policy, app, 'write');
  if (reason) throw forbidden('This undo', reason);
  if (origin !== settings.library) {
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
