/** The part of a store that is the same for lists and calendars. */
import { willRead } from '../../core/gate/apply/write-call.ts';
import type { Store } from '../store.ts';
import type { HelperClient } from './client.ts';

type Common = Omit<Store<never>, 'lacks' | 'cannotRestore' | 'snapshot' | 'restore' | 'discard'>;

export function collectionMethods(client: HelperClient): Common {
  return {
    name: 'eventkit',
    collections: () => client.ask('collections', undefined),
    createCollection: ({ title, color, account }) => client.ask('saveCollection', { title, color, account }),
    updateCollection: (id, { title, color }) => client.ask('saveCollection', { id, title, color }),
    async deleteCollection(id) {
      await client.ask('deleteCollection', { id });
    },
    async contents(id) {
      const ids = await client.ask('contents', { id });
      // A write asks for a collection's contents in order to take a snapshot of each.
      willRead(ids.map((each) => ({ id: each })));
      return ids;
    },
    close: () => client.close(),
  };
}
