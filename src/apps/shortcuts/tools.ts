import * as z from 'zod';
import { LIMITS, paging, reference, text } from '../../core/tools/arguments.ts';
import { readAction, type Tool, writeAction } from '../../core/tools/definition.ts';

const readInput = z.object(paging);
const runInput = z.object({
  id: reference.describe('Id or name'),
  input: text(LIMITS.note).optional(),
});

export type ReadInput = z.output<typeof readInput>;
export type RunInput = z.output<typeof runInput>;

export const shortcutsTool: Tool = {
  name: 'shortcuts',
  noun: 'shortcuts',
  title: 'Shortcuts',
  app: 'shortcuts',
  source: 'apple-shortcuts',
  openWorld: true,
  readTool: {
    name: 'shortcuts_read',
    title: 'List shortcuts',
    description: 'List the Apple Shortcuts that may be run.',
  },
  description: 'Run a shortcut, with text in and out. A run cannot be undone.',
  columns: ['title', 'id'],
  actions: {
    read: readAction({
      description: 'List the allowed shortcuts',
      done: 'Read shortcuts.',
      input: readInput,
      load: async () => (await import('./read.ts')).readShortcuts,
    }),
    run: writeAction({
      description: 'Run a shortcut, with text in and out',
      done: 'Ran the shortcut.',
      effect: 'write',
      input: runInput,
      load: async () => (await import('./run.ts')).planRun,
    }),
  },
};
