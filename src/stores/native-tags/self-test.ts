/** Tries the shortcut in a throwaway list. Nothing is turned on that this Mac was not seen to do. */
import { randomBytes } from 'node:crypto';
import { AppError } from '../../core/errors.ts';
import { PRODUCT } from '../../core/product.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { NativeFields } from '../../macos/reminders/structure.ts';
import { openInShortcuts } from '../../macos/shortcuts.ts';
import type { NativeAbilities, ReminderStore } from '../store.ts';
import { fieldsOf, readBack, sameTags } from './lookup.ts';
import { type Answer, ask, type Change, SHORTCUT_NAME } from './shortcut.ts';

/** A tag lives on in Reminders only while some reminder has it. */
const [FIRST, SECOND, THIRD] = ['selftest1', 'selftest2', 'selftest3'] as const;

export interface Trial {
  settings: Settings;
  store: ReminderStore;
  shortcutId: string;
  /** How long a person has to answer a dialog. */
  dialogMs: number;
}

async function runChecks(
  { settings, store, shortcutId, dialogMs }: Trial,
  collectionId: string,
  list: string,
): Promise<NativeAbilities> {
  const add = async (title: string): Promise<string> =>
    (await store.create({ collectionId, title, priority: 0, isCompleted: false })).id;
  // The decoys come first, as an edit that goes astray takes the first that it finds.
  const decoys = [await add('Target and more'), await add('Twin'), await add('Twin')];
  const [parent, target, child] = [await add('Parent'), await add('Target'), await add('Child')];
  const run = (title: string, change: Change): Promise<Answer | undefined> =>
    ask(shortcutId, { title, list, ...change }, dialogMs).catch(() => undefined);
  const lands = async (
    id: string,
    title: string,
    change: Change,
    holds: (fields: NativeFields) => boolean,
  ): Promise<boolean> => (await run(title, change)) === 'done' && (await readBack(settings, id, holds)) !== undefined;
  const hasTags =
    (...tags: string[]) =>
    ({ nativeTags }: NativeFields): boolean =>
      sameTags(nativeTags, tags);

  // The dialogs that ask for access appear only in a run in the foreground.
  const text = JSON.stringify({ title: 'Target', list, tags: [THIRD] });
  const address = `shortcuts://run-shortcut?name=${encodeURIComponent(SHORTCUT_NAME)}&input=text&text=${encodeURIComponent(text)}`;
  await openInShortcuts(address, settings.helper.timeoutMs);
  if (!(await readBack(settings, target, hasTags(THIRD), dialogMs))) return {};

  const setsTags =
    (await run('Twin', { tags: [FIRST] })) === 'refused' &&
    (await run('Nobody', { tags: [FIRST] })) === 'missing' &&
    (await lands(target, 'Target', { tags: [FIRST, SECOND] }, hasTags(FIRST, SECOND)));
  const clearsTags = setsTags && (await lands(target, 'Target', { remove: [FIRST, SECOND] }, hasTags()));
  const nests =
    setsTags &&
    (await run('Child', { parent: 'Twin' })) === 'refused' &&
    (await lands(child, 'Child', { parent: 'Parent' }, ({ parentId }) => parentId === parent)) &&
    (await store.get([child])).length === 1 &&
    (await lands(child, 'Child', { tags: [FIRST] }, hasTags(FIRST)));
  for (const id of decoys) {
    const { nativeTags, parentId, nativeSubtasks } = (await fieldsOf(settings, id)) ?? {};
    if (nativeTags || parentId || nativeSubtasks)
      throw new AppError(
        'unsupported',
        'In the self-test, Shortcuts changed a reminder that it was not asked to. Native tags stay off.',
      );
  }
  return { setsTags, clearsTags, nests };
}

export async function selfTest(trial: Trial): Promise<NativeAbilities> {
  const list = `${PRODUCT.name} self-test ${randomBytes(3).toString('hex')}`;
  const { id } = await trial.store.createCollection({ title: list });
  try {
    return await runChecks(trial, id, list);
  } finally {
    await trial.store.deleteCollection(id);
  }
}
