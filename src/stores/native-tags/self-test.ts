/** The checks that turn on each ability of the tags shortcut. */
import { AppError } from '../../core/errors.ts';
import type { SelfTest } from '../../macos/generated-shortcuts/self-test.ts';
import type { ShortcutAnswer } from '../../macos/generated-shortcuts/workflow.ts';
import type { NativeFields } from '../../macos/reminders/structure.ts';
import type { NativeAbilities, ReminderStore } from '../store.ts';
import { removeThrowaway } from '../throwaway.ts';
import { nativeFieldsOf, READ_BACK_MS, sameTags } from './lookup.ts';
import type { Change } from './shortcut.ts';

/** A tag lives on in Reminders only while some reminder has it. */
const [FIRST, SECOND, THIRD] = ['selftest1', 'selftest2', 'selftest3'] as const;

type Test = (fields: NativeFields) => boolean;

async function runChecks(test: SelfTest, store: ReminderStore): Promise<NativeAbilities> {
  const { settings, signal } = test.options;
  const list = test.place;
  const { id: collectionId } = await store.createCollection({ title: list });
  const titled = (word: string): string => test.titled(word);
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
  const run = (word: string, change: Change): Promise<ShortcutAnswer | undefined> =>
    test.ask({ title: titled(word), list, ...change });
  const shows = (id: string, holds: Test) => async (): Promise<boolean> => {
    const fields = await nativeFieldsOf(settings, id);
    return fields !== undefined && holds(fields);
  };
  const lands = async (id: string, word: string, change: Change, holds: Test): Promise<boolean> =>
    (await run(word, change)) === 'done' &&
    (await test.sees(shows(id, holds), Math.min(READ_BACK_MS, settings.helper.timeoutMs)));
  const hasTags =
    (...tags: string[]): Test =>
    ({ nativeTags }) =>
      sameTags(nativeTags, tags);

  if (!(await test.authorise({ title: titled('Target'), list, tags: [THIRD] }, shows(target, hasTags(THIRD)))))
    return {};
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

export function testTagsShortcut(test: SelfTest, store: ReminderStore): Promise<NativeAbilities> {
  return test.run(
    () => runChecks(test, store),
    () => removeThrowaway(store, [test.place]),
  );
}
