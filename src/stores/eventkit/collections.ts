/** The part of a store that is the same for lists and calendars. */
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
    contents: (id) => client.ask('contents', { id }),
    close: () => client.close(),
  };
}
