import { AppError, notFound } from '../../../core/errors.ts';
import { pollUntil } from '../../../macos/poll.ts';
import type { RemindersDatabases } from '../../../macos/reminders/database.ts';
import { blameGroup, type RemindersRunner } from '../../../macos/reminders/scripting.ts';
import type { Collection } from '../../../model/types.ts';
import type { Store } from '../../store.ts';

type ListMethods = Pick<
  Store<never>,
  'collections' | 'defaultCollection' | 'createCollection' | 'updateCollection' | 'deleteCollection'
>;

/** Only a script can name the default list, and asking takes as long as the write that follows. */
const DEFAULT_KEPT_MS = 60_000;

/** Awaits a write to a list or to a reminder in it, and explains the failure if the list is inside a group. */
export async function inList<Result>(
  { grouped }: RemindersDatabases,
  id: string,
  write: Promise<Result>,
): Promise<Result> {
  return grouped.has(id) ? write.catch(blameGroup) : write;
}

export function listMethods(
  open: () => Promise<RemindersDatabases>,
  runner: () => Promise<RemindersRunner>,
): ListMethods {
  let usual: { id: string; at: number } | undefined;
  const listWith = async (id: string): Promise<Collection | undefined> =>
    (await open()).visible.find((list) => list.id === id);

  async function readBack(id: string, title: string): Promise<Collection> {
    const named = await pollUntil(async () => {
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
      await inList(await open(), id, (await runner()).write('renameList', { id, name: title }));
      return readBack(id, title);
    },
    async deleteCollection(id) {
      if (!(await listWith(id))) throw notFound('List', id);
      await inList(await open(), id, (await runner()).write('removeList', { id }));
      await pollUntil(async () => ((await listWith(id)) ? undefined : true));
    },
  };
}
