/** A Mac with two accounts beside the nearly empty book at the top, and a stand-in Contacts over them. */
import { contactsStore } from '../support/contacts-store.mjs';
import { onMac, standInOsascript } from '../support/osascript.ts';
import { serve, tempFolder } from '../support/product.ts';

export function contactsWorld(schema) {
  const library = tempFolder();
  const [top, cloud, work] = [undefined, 'CLOUD', 'WORK'].map((account) => contactsStore(library, account, schema));
  const groups = { friends: cloud.addGroup('Friends'), club: cloud.addGroup('Club'), team: work.addGroup('Team') };
  const osascript = onMac ? undefined : standInOsascript({ contacts: { library, accounts: ['CLOUD', 'WORK', ''] } });
  const env = {
    ...osascript?.env,
    APPLE_EVENTS_HOME: tempFolder(),
    APPLE_EVENTS_LIBRARY: library,
    APPLE_EVENTS_APPS: 'contacts',
    CONTACTS_GROUPS: '*',
  };
  return {
    library,
    top,
    cloud,
    work,
    groups,
    osascript,
    env,
    async serve(settings = {}, options = {}) {
      const server = await serve({ env: { ...env, ...settings }, ...options });
      const contacts = (action, input) => server.call('contacts', { action, ...input });
      return {
        ...server,
        contacts,
        read: async (id) => (await contacts('read', { id })).records[0],
        names: async (input) => (await server.all('contacts', { action: 'search', ...input })).map(({ name }) => name),
        refused: (action, input) => server.refusal('contacts', { action, ...input }),
        undo: (id) => server.call('history', { action: 'undo', id }),
      };
    },
  };
}
