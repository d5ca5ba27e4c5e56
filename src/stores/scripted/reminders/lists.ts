import { AppError, notFound } from '../../../core/errors.ts';
import type { ScriptRunner } from '../../../macos/osascript.ts';
import type { RemindersDatabases } from '../../../macos/reminders/database.ts';
import type script from '../../../macos/reminders/reminders.jxa.js';
import { onceStored } from '../../../macos/sqlite.ts';
import type { Collection } from '../../../model/types.ts';
import type { Store } from '../../store.ts';

export type Runner = ScriptRunner<(typeof script)['operations']>;
type ListMethods = Pick<
  Store<never>,
  'collections' | 'defaultCollection' | 'createCollection' | 'updateCollection' | 'deleteCollection'
>;

/** Only a script can name the default list, and asking takes as long as the write that follows. */
const DEFAULT_KEPT_MS = 60_000;

export function listMethods(open: () => Promise<RemindersDatabases>, runner: () => Promise<Runner>): ListMethods {
  let usual: { id: string; at: number } | undefined;
  const listWith = async (id: string): Promise<Collection | undefined> =>
    (await open()).visible.find((list) => list.id === id);

  async function readBack(id: string, title: string): Promise<Collection> {
    const named = await onceStored(async () => {
      const list = await listWith(id);
      return list?.title === title ? list : undefined;
    });
    const list = named ?? (await listWith(id));
    if (list) return list;
    throw new AppError(
      'outcome_unknown',
      'Reminders took the change, but its database does not show the list. Look in Reminders before repeating this.',
    );
  }

  return {
    async collections() {
      const { visible, hiddenCount } = await open();
      return { visible, hiddenCount };
    },
    async defaultCollection() {
      if (!usual || performance.now() - usual.at > DEFAULT_KEPT_MS || !(await listWith(usual.id)))
        usual = { id: await (await runner()).read('defaultList', undefined), at: performance.now() };
      return usual.id;
    },
    createCollection: async ({ title }) => readBack(await (await runner()).write('createList', { name: title }), title),
    async updateCollection(id, { title }) {
      const list = await listWith(id);
      if (!list) throw notFound('List', id);
      if (title === undefined) return list;
      await (await runner()).write('renameList', { id, name: title });
      return readBack(id, title);
    },
    async deleteCollection(id) {
      if (!(await listWith(id))) throw notFound('List', id);
      await (await runner()).write('removeList', { id });
      await onceStored(async () => ((await listWith(id)) ? undefined : true));
    },
  };
}
