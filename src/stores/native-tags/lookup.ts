/** What the Reminders database says of a reminder, and whether Shortcuts could tell it from every other. */
import { AppError, quote } from '../../core/errors.ts';
import { fold } from '../../core/names.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { LAG_MS } from '../../macos/generated-shortcuts/shortcut.ts';
import { pollUntil } from '../../macos/poll.ts';
import { HAS_ID, isVisible, openRemindersDatabases } from '../../macos/reminders/database.ts';
import { type NativeFields, readNativeFields } from '../../macos/reminders/structure.ts';
import type { Reminder } from '../../model/types.ts';

export const READ_BACK_MS = 10_000;

/** All that Shortcuts can find a reminder by. */
export interface Address {
  title: string;
  list: string;
  /** The reminder was made or renamed a moment ago, so Shortcuts may not find it yet. */
  isNew: boolean;
}

/** Reads a reminder's native fields without the allowlist, as callers ask only about reminders that are visible. */
export async function nativeFieldsOf({ library }: Settings, id: string): Promise<NativeFields | undefined> {
  return readNativeFields(await openRemindersDatabases(library, undefined), [id], true).get(id);
}

/** Waits until the database shows what `holds` looks for. Only that proves a write. */
export async function awaitNativeFields(
  settings: Settings,
  id: string,
  holds: (fields: NativeFields) => boolean,
  patienceMs = Math.min(READ_BACK_MS, settings.helper.timeoutMs),
): Promise<NativeFields | undefined> {
  return pollUntil(async () => {
    const fields = await nativeFieldsOf(settings, id);
    return fields && holds(fields) ? fields : undefined;
  }, patienceMs);
}

/** Reminders ignores the case of a tag, and keeps the spelling that it met first. */
export function sameTags(a: string[] = [], b: string[] = []): boolean {
  const keyOf = (tags: string[]): string =>
    [...new Set(tags.map((tag) => tag.toLowerCase().normalize('NFC')))].sort().join(' ');
  return keyOf(a) === keyOf(b);
}

/**
 * Throws unless the reminder is the only one with its title in lists of its list's name. How Shortcuts compares is not
 * known, so case, accents and outer spaces are ignored. `title` is the store's: an older one may be another's by now.
 */
export async function uniqueAddress(
  settings: Settings,
  { id, title }: Pick<Reminder, 'id' | 'title'>,
): Promise<Address> {
  const wasStored = (await nativeFieldsOf(settings, id)) !== undefined;
  if (!wasStored) await awaitNativeFields(settings, id, () => true, LAG_MS);
  const { library, policy } = settings;
  const { accounts, visible: lists } = await openRemindersDatabases(library, undefined);
  const shown = await openRemindersDatabases(library, policy.apps.reminders?.allowlist);
  const loose = (text: string | null): string => fold(text ?? '').trim();
  const [own] = accounts.flatMap(({ database, keys, lists: ids }) =>
    database
      .all<{ title: string | null; list: number }>(
        `SELECT r.ZTITLE AS title, r.ZLIST AS list FROM ZREMCDREMINDER r WHERE ${HAS_ID} AND ${isVisible('r')}`,
        { ids: JSON.stringify([id]), lists: keys },
      )
      .map((row) => ({ ...row, list: lists.find((each) => each.id === ids.get(row.list))?.title ?? '' })),
  );
  if (!own) throw new AppError('conflict', 'The reminder is not in the Reminders database yet. Try again in a moment.');
  const namesakes = lists.filter((list) => loose(list.title) === loose(own.list)).map((list) => list.id);
  const others = accounts.flatMap(({ database, lists: ids }) =>
    database.all<{ title: string | null }>(
      `SELECT r.ZTITLE AS title FROM ZREMCDREMINDER r WHERE NOT (${HAS_ID}) AND ${isVisible('r')}`,
      {
        ids: JSON.stringify([id]),
        lists: JSON.stringify([...ids].flatMap(([key, list]) => (namesakes.includes(list) ? key : []))),
      },
    ),
  );
  // An answer that depended on the titles in a hidden list would reveal them, so such a list always refuses.
  const isShadowed = namesakes.some((list) => !shown.visible.some((each) => each.id === list));
  const hasTwin = others.some((other) => loose(other.title) === loose(title));
  if (!isShadowed && !hasTwin && loose(title))
    return { title, list: own.list, isNew: !wasStored || own.title !== title };
  throw new AppError(
    'ambiguous',
    `Native tags and nesting are written through Shortcuts, which knows a reminder only by its title and its list's name, and ${quote(title)} in ${quote(own.list)} may not be the only one (completed ones count). Give the reminder, or its list, a name of its own first.`,
  );
}

/** Shortcuts links a parent without checking anything, and Reminders shows only one level. */
export async function requireNestable(
  settings: Settings,
  childId: string | undefined,
  parentId: string,
): Promise<void> {
  const refusal = (reason: string): AppError => new AppError('unsupported', `parentId cannot be used: ${reason}.`);
  if (childId === parentId) throw refusal('a reminder cannot be its own parent');
  if ((await nativeFieldsOf(settings, parentId))?.parentId) throw refusal('that reminder is a subtask itself');
  if (childId && (await nativeFieldsOf(settings, childId))?.nativeSubtasks)
    throw refusal('this reminder has subtasks of its own');
}
