/** One guarded change through the shortcut, read back by id. */
import { AppError, notFound } from '../../core/errors.ts';
import { storeWrite } from '../../core/gate/apply/write-ahead.ts';
import { forgetReads } from '../../core/gate/apply/write-call.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { askShortcut, LAG_MS } from '../../macos/generated-shortcuts/shortcut.ts';
import type { NativeFields } from '../../macos/reminders/structure.ts';
import type { NativeWrites } from '../../model/types.ts';
import { type ReminderStore, SETUP_NATIVE_TAGS } from '../store.ts';
import { type Address, awaitNativeFields, nativeFieldsOf, requireNestable, sameTags, uniqueAddress } from './lookup.ts';
import type { Change } from './shortcut.ts';

export interface EditTarget {
  id: string;
  /** A new reminder's address under its marker title. Any other reminder is looked up before each run. */
  address?: Address;
}

interface Editor {
  settings: Settings;
  store: ReminderStore;
  shortcutId: string;
}

export async function addressById({ settings, store }: Omit<Editor, 'shortcutId'>, id: string): Promise<Address> {
  // Shortcuts finds the reminder by its title, so that must be read afresh.
  forgetReads();
  const [reminder] = await store.get([id]);
  if (!reminder) throw notFound('Reminder', id);
  return uniqueAddress(settings, reminder);
}

async function change(
  { settings, shortcutId }: Editor,
  id: string,
  { isNew, ...request }: Address & Change,
  holds: (fields: NativeFields) => boolean,
): Promise<void> {
  const answer = await askShortcut(shortcutId, request, settings.helper.timeoutMs, isNew ? LAG_MS : 0);
  if (answer === 'missing' || answer === 'refused') {
    throw new AppError(
      'conflict',
      'Shortcuts did not find exactly one reminder with that title, so it changed nothing. Read the reminder again.',
    );
  }
  // The run may have written, so a database that cannot be read now leaves the outcome unknown too.
  if (await awaitNativeFields(settings, id, holds).catch(() => undefined)) return;
  throw new AppError(
    'outcome_unknown',
    answer === 'done'
      ? 'Shortcuts reported the change, but the reminder does not show it. It may still arrive. Read the reminder, and any that had its title a moment ago, before repeating it.'
      : `Shortcuts gave no answer and the reminder has not changed, as when its permission has lapsed. It may still change. Read it before repeating this, and have the user run ${SETUP_NATIVE_TAGS}.`,
  );
}

/** `nativeTags` is the whole list, and an empty one clears it. */
export async function writeNative(
  editor: Editor,
  { id, address }: EditTarget,
  { nativeTags: tags, parentId }: NativeWrites,
): Promise<void> {
  const present = (await nativeFieldsOf(editor.settings, id))?.nativeTags ?? [];
  if (tags && !sameTags(tags, present)) {
    // Set with no tags would open a dialog.
    const wanted = tags.length > 0 ? { tags } : { remove: present };
    const request = { ...(address ?? (await addressById(editor, id))), ...wanted };
    await storeWrite(() => change(editor, id, request, ({ nativeTags }) => sameTags(nativeTags, tags)));
  }
  if (!parentId) return;
  const [parent, child] = [await addressById(editor, parentId), address ?? (await addressById(editor, id))];
  await requireNestable(editor.settings, id, parentId);
  const request = { ...child, parent: parent.title, isNew: child.isNew || parent.isNew };
  await storeWrite(() => change(editor, id, request, (fields) => fields.parentId === parentId));
}
