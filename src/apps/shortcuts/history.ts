/** What history keeps of a run: which shortcut, and never its input or output. */

import * as z from 'zod';
import { toAppError } from '../../core/errors.ts';
import type { JournalTarget } from '../../core/gate/plan.ts';
import type { State } from '../../core/journal/entry.ts';
import type { HistoryAdapter } from '../../core/journal/history-adapter.ts';
import { stateGuard } from '../../core/journal/history-adapter.ts';
import type { Named } from '../../core/names.ts';
import type { Context } from '../../core/tools/definition.ts';
import { listShortcuts } from '../../macos/shortcuts.ts';
import { allowedAmong, STORE } from './read.ts';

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
  const all = await listShortcuts(context.settings.helper.timeoutMs).catch((error: unknown) => {
    context.warn(`Runs of shortcuts were left out, as Shortcuts cannot be read (${toAppError(error).code}).`);
    return [];
  });
  const { allowed } = allowedAmong(context, all);
  return {
    isState: stateGuard<RunState>({ title: z.string(), hasRun: z.boolean() }),
    canSee: async (_transition, { ref }) => allowed.some(({ id }) => id === ref.id),
    show: (state) => ({ id: state.ref.id, title: state.title }),
  };
}
