/** `setup native-tags`. */
import { AppError } from '../../core/errors.ts';
import { effectRefusal } from '../../core/settings/policy.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { testTagsShortcut } from '../../stores/native-tags/self-test.ts';
import { TAGS_SHORTCUT } from '../../stores/native-tags/shortcut.ts';
import { closeStores, reminderStore } from '../../stores/open.ts';
import type { ReminderStore } from '../../stores/store.ts';
import { type ShortcutOptions, setUpShortcut } from './shortcut.ts';

const INTRODUCTION = `Native tags need Full Disk Access, for this terminal and for each client, because every write is checked in the Reminders database.
This adds one shortcut to the Shortcuts app, and tries it in a new reminder list, which it then deletes.`;

async function usableStore(settings: Settings): Promise<ReminderStore> {
  const store = await reminderStore(settings);
  if (!store.structureFault)
    throw new AppError(
      'unsupported',
      `Native tags exist only in Apple's Reminders, and this is the ${store.name} store.`,
    );
  const fault = await store.structureFault();
  if (fault) throw fault;
  return store;
}

export function setUpNativeTags(settings: Settings, options: ShortcutOptions): Promise<void> {
  return setUpShortcut(
    {
      shortcut: TAGS_SHORTCUT,
      app: 'reminders',
      introduction: INTRODUCTION,
      dialogs: 'use Reminders, edit one or output text',
      failure: 'The shortcut did not set tags in the self-test, so native tags stay off and tags go to the notes.',
      labels: { setsTags: 'Setting tags', clearsTags: 'Removing the last tag', nests: 'Nesting' },
      refusal: effectRefusal(settings.policy, 'reminders', 'write'),
      async prepare(seeingAll) {
        const store = await usableStore(seeingAll);
        return (test) => testTagsShortcut(test, store);
      },
    },
    settings,
    options,
  ).finally(closeStores);
}
