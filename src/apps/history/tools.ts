import * as z from 'zod';
import type { Policy } from '../../core/settings/policy.ts';
import { date, detail, paging, reference, search } from '../../core/tools/arguments.ts';
import { type Restriction, readAction, type Tool, writeAction } from '../../core/tools/definition.ts';

const readInput = z.object({
  id: reference.optional().describe("A changeId, or an item's id"),
  search: search.optional(),
  startDate: date.optional().describe('Changed from, as "since november"'),
  endDate: date.optional(),
  ...paging,
  detail,
});
const undoInput = z.object({ id: reference.optional().describe('A changeId') });

export type ReadInput = z.output<typeof readInput>;

function restrictRead({ historyDays }: Policy): Restriction[] {
  return historyDays === 0 ? [{ reason: 'history is off (APPLE_EVENTS_HISTORY_DAYS)' }] : [];
}

function restrictUndo(policy: Policy): Restriction[] {
  const isReadOnly = Object.values(policy.apps).every(({ readOnly }) => readOnly);
  return isReadOnly ? [{ reason: 'every app is read-only' }] : restrictRead(policy);
}

export const historyTool: Tool = {
  name: 'history',
  noun: 'history',
  title: 'History and undo',
  readTool: {
    name: 'history_read',
    title: 'Read the history',
    description: 'List the changes made through this server, newest first, with what differed.',
  },
  description: 'Undo a change by its changeId, or several as one with ids. It refuses if the items have changed since.',
  columns: ['date', 'summary', 'title', 'result', 'outcome', 'undoneBy', 'id'],
  openWorld: true,
  unadvertised: ['items'],
  actions: {
    read: readAction({
      description: 'List changes with what differed',
      done: 'Read change history.',
      input: readInput,
      restrict: restrictRead,
      load: async () => (await import('./read.ts')).readHistory,
    }),
    undo: writeAction({
      description: 'Take back a change, or several as one; at the command line, the newest unless an id is given',
      done: 'Undid the change.',
      effect: 'delete',
      input: undoInput,
      bulk: { idArgument: 'id' },
      restrict: restrictUndo,
      load: async () => (await import('./undo/plan.ts')).planUndo,
    }),
  },
};
