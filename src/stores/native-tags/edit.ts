/** One guarded change through the shortcut, read back by id. */
import { AppError } from '../../core/errors.ts';
import { storeWrite } from '../../core/gate/write-ahead.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { NativeFields } from '../../macos/reminders/structure.ts';
import { onceStored } from '../../macos/sqlite.ts';
import type { NativeWrites } from '../../model/types.ts';
import { SETUP_NATIVE_TAGS } from '../store.ts';
import { type Address, addressOf, fieldsOf, readBack, requireNestable, sameTags } from './lookup.ts';
import { type Answer, ask, type Change } from './shortcut.ts';

/** Shortcuts sees a new reminder a moment after EventKit has saved it. */
const NEW_REMINDER_MS = 2_000;

export interface Target {
  id: string;
  /** For a new reminder under its marker title. Any other is looked up, and checked, before each run. */
  address?: Address;
}

async function change(
  settings: Settings,
  shortcutId: string,
  { id, address }: Target,
  wanted: Change,
  holds: (fields: NativeFields) => boolean,
): Promise<void> {
  const request = { ...(address ?? (await addressOf(settings, id))), ...wanted };
  // "missing" says that nothing was done, so it alone may be followed by another run.
  const answer = await onceStored<Answer | 'nothing'>(
    async () => {
      const said = (await ask(shortcutId, request, settings.helper.timeoutMs)) ?? 'nothing';
      return said === 'missing' ? undefined : said;
    },
    address ? NEW_REMINDER_MS : 0,
  );
  if (answer === undefined || answer === 'refused') {
    throw new AppError(
      'conflict',
      'Shortcuts did not find exactly one reminder with that title, so it changed nothing. Read the reminder again.',
    );
  }
  // The run may have written, so a database that cannot be read now leaves the outcome unknown too.
  if (await readBack(settings, id, holds).catch(() => undefined)) return;
  throw new AppError(
    'outcome_unknown',
    answer === 'done'
      ? 'Shortcuts reported the change, but the reminder does not show it. It may still arrive. Read the reminder, and any that had its title a moment ago, before repeating it.'
      : `Shortcuts gave no answer and the reminder has not changed, as when its permission has lapsed. It may still change. Read it before repeating this, and have the user run ${SETUP_NATIVE_TAGS}.`,
  );
}

/** `nativeTags` is the whole list, and an empty one clears it. */
export async function writeNative(
  settings: Settings,
  shortcutId: string,
  target: Target,
  { nativeTags: tags, parentId }: NativeWrites,
): Promise<void> {
  const present = (await fieldsOf(settings, target.id))?.nativeTags ?? [];
  if (tags && !sameTags(tags, present)) {
    // Set with no tags would open a dialog.
    const wanted = tags.length > 0 ? { tags } : { remove: present };
    await storeWrite(() =>
      change(settings, shortcutId, target, wanted, ({ nativeTags }) => sameTags(nativeTags, tags)),
    );
  }
  if (!parentId) return;
  await requireNestable(settings, target.id, parentId);
  const { title: parent } = await addressOf(settings, parentId);
  await storeWrite(() => change(settings, shortcutId, target, { parent }, (fields) => fields.parentId === parentId));
}
