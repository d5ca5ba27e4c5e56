/** What history keeps of a run: which shortcut, and never its input or output. */

import * as z from 'zod';
import { toAppError } from '../../core/errors.ts';
import type { JournalTarget } from '../../core/gate/plan.ts';
import type { State } from '../../core/journal/entry.ts';
import { type HistoryAdapter, stateGuard } from '../../core/journal/history-adapter.ts';
import type { Named } from '../../core/names.ts';
import type { Context } from '../../core/tools/definition.ts';
import { allowedShortcuts, STORE } from './read.ts';

interface RunState extends State {
  title: string;
  /** Tells after from before, so that a run counts as a change. */
  hasRun: boolean;
}

export function runTarget({ id, title }: Named, hasRun: () => boolean): JournalTarget {
  const snapshot = async (): Promise<RunState> => ({ ref: { id }, title, hasRun: hasRun() });
  return { recorder: { subject: 'shortcut', store: STORE, origin: STORE, snapshot }, ref: { id } };
}

export async function shortcutHistory(context: Context): Promise<HistoryAdapter<RunState>> {
  const { allowed } = await allowedShortcuts(context).catch((error: unknown): { allowed: Named[] } => {
    context.warn(`Runs of shortcuts were left out, as Shortcuts cannot be read (${toAppError(error).code}).`);
    return { allowed: [] };
  });
  return {
    isState: stateGuard<RunState>({ title: z.string(), hasRun: z.boolean() }),
    canSee: async (_transition, { ref }) => allowed.some(({ id }) => id === ref.id),
    show: (state) => ({ id: state.ref.id, title: state.title }),
  };
}
