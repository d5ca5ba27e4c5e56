/** Reminder lists and calendars behave alike, so one set of handlers serves both tools. */

import type { Policy, StoreApp } from '../../core/settings/policy.ts';
import { type Action, type Restriction, writeAction } from '../../core/tools/definition.ts';
import { NO_COLLECTION_WRITES } from '../items/restrictions.ts';
import { createInput, deleteInput, updateInput } from './inputs.ts';

function restrict({ isPrivate }: Policy): Restriction[] {
  return isPrivate ? [{ reason: NO_COLLECTION_WRITES }] : [];
}

export function collectionWrites(app: StoreApp, noun: string): Record<string, Action> {
  return {
    create: writeAction({
      description: `Create a ${noun}`,
      done: `Created ${noun}.`,
      effect: 'write',
      input: createInput,
      bulk: {},
      restrict,
      load: async () => (await import('./write.ts')).planCreate.bind(null, app),
    }),
    update: writeAction({
      description: `Rename or recolour a ${noun}`,
      done: `Updated ${noun}.`,
      effect: 'write',
      input: updateInput,
      bulk: { idArgument: 'id' },
      restrict,
      load: async () => (await import('./write.ts')).planUpdate.bind(null, app),
    }),
    delete: writeAction({
      description: `Delete a ${noun} and everything in it`,
      done: `Deleted ${noun}.`,
      effect: 'delete',
      input: deleteInput,
      bulk: { idArgument: 'id' },
      restrict,
      load: async () => (await import('./write.ts')).planDelete.bind(null, app),
    }),
  };
}
