/** Tries the shortcut in a throwaway list. Nothing is turned on that this Mac was not seen to do. */
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { AppError } from '../../core/errors.ts';
import { PRODUCT } from '../../core/product.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { NativeFields } from '../../macos/reminders/structure.ts';
import { openInShortcuts } from '../../macos/shortcuts.ts';
import type { NativeAbilities, ReminderStore } from '../store.ts';
import { removeThrowaway } from '../throwaway.ts';
import { awaitNativeFields, LAG_MS, nativeFieldsOf, sameTags } from './lookup.ts';
import { askShortcut, type Change, SHORTCUT_NAME, type ShortcutAnswer } from './shortcut.ts';

/** A tag lives on in Reminders only while some reminder has it. */
const [FIRST, SECOND, THIRD] = ['selftest1', 'selftest2', 'selftest3'] as const;

type Test = (fields: NativeFields) => boolean;

interface Trial {
  settings: Settings;
  store: ReminderStore;
  shortcutId: string;
  /** How long a person has to answer a dialog. */
  dialogMs: number;
  signal: AbortSignal;
}

async function runChecks(
  { settings, store, shortcutId, dialogMs, signal }: Trial,
  collectionId: string,
  list: string,
): Promise<NativeAbilities> {
  // If this Mac ignored the list's name, a plain title could match a reminder of the user's.
  const titled = (word: string): string => `${word} in ${list}`;
  const add = async (title: string): Promise<string> => {
    signal.throwIfAborted();
    return (await store.create({ collectionId, title, priority: 0, isCompleted: false })).id;
  };
  // The decoys come first, as an edit that goes astray takes the first that it finds.
  const decoys = [await add(`${titled('Target')} too`), await add(titled('Twin')), await add(titled('Twin'))];
  const [parent, target, child] = [
    await add(titled('Parent')),
    await add(titled('Target')),
    await add(titled('Child')),
  ];
  const run = (word: string, change: Change): Promise<ShortcutAnswer | undefined> => {
    signal.throwIfAborted();
    return askShortcut(shortcutId, { title: titled(word), list, ...change }, dialogMs).catch(() => undefined);
  };
  const shows = async (id: string, holds: Test, patienceMs?: number): Promise<boolean> => {
    const test: Test = (fields) => signal.aborted || holds(fields);
    const fields = await awaitNativeFields(settings, id, test, patienceMs);
    signal.throwIfAborted();
    return fields !== undefined;
  };
  const lands = async (id: string, word: string, change: Change, holds: Test): Promise<boolean> =>
    (await run(word, change)) === 'done' && (await shows(id, holds));
  const hasTags =
    (...tags: string[]): Test =>
    ({ nativeTags }) =>
      sameTags(nativeTags, tags);

  // The dialogs that ask for access appear only in a run in the foreground, which gives no answer and cannot be repeated.
  await sleep(LAG_MS, undefined, { signal });
  const text = JSON.stringify({ title: titled('Target'), list, tags: [THIRD] });
  const address = `shortcuts://run-shortcut?name=${encodeURIComponent(SHORTCUT_NAME)}&input=text&text=${encodeURIComponent(text)}`;
  await openInShortcuts(address, settings.helper.timeoutMs);
  if (!(await shows(target, hasTags(THIRD), dialogMs))) return {};

  const setsTags =
    (await run('Twin', { tags: [FIRST] })) === 'refused' &&
    (await run('Nobody', { tags: [FIRST] })) === 'missing' &&
    (await lands(target, 'Target', { tags: [FIRST, SECOND] }, hasTags(FIRST, SECOND)));
  const clearsTags = setsTags && (await lands(target, 'Target', { remove: [FIRST, SECOND] }, hasTags()));
  const nests =
    setsTags &&
    (await run('Child', { parent: titled('Twin') })) === 'refused' &&
    (await lands(child, 'Child', { parent: titled('Parent') }, ({ parentId }) => parentId === parent)) &&
    (await store.get([child])).length === 1 &&
    (await lands(child, 'Child', { tags: [FIRST] }, hasTags(FIRST)));
  signal.throwIfAborted();
  for (const id of decoys) {
    const { nativeTags, parentId, nativeSubtasks } = (await nativeFieldsOf(settings, id)) ?? {};
    if (nativeTags || parentId || nativeSubtasks)
      throw new AppError(
        'unsupported',
        'In the self-test, Shortcuts changed a reminder that it was not asked to. Native tags stay off.',
      );
  }
  return { setsTags, clearsTags, nests };
}

export async function testShortcut(trial: Trial): Promise<NativeAbilities> {
  const list = `${PRODUCT.name} self-test ${randomBytes(3).toString('hex')}`;
  try {
    const { id } = await trial.store.createCollection({ title: list });
    return await runChecks(trial, id, list);
  } catch (error) {
    throw trial.signal.aborted
      ? new AppError('cancelled', 'The self-test was stopped, so native tags are off.')
      : error;
  } finally {
    await removeThrowaway(trial.store, [list]);
  }
}
