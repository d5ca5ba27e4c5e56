/** Adds the writing of native tags and parents, through Shortcuts, to a store whose reminders are Apple's. */
import { AppError, toAppError } from '../../core/errors.ts';
import { forbidden } from '../../core/gate/input/validate.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { tagsLostNotice } from '../../macos/reminders/notices.ts';
import type { NativeWrites, Reminder, ReminderFields } from '../../model/types.ts';
import { PartlySaved } from '../errors.ts';
import { type ReminderStore, type Restored, SETUP_NATIVE_TAGS, type Snapshot } from '../store.ts';
import { addressById, type EditTarget, writeNative } from './edit.ts';
import { nativeFieldsOf, requireNestable, sameTags, uniqueAddress } from './lookup.ts';
import { newMarker, repairMarkers } from './markers.ts';
import { type NativeTagsStatus, nativeTagsStatus, wasSetUp } from './proof.ts';

/** Long enough for the items of one bulk call to share a look at the Shortcuts library. */
const STATUS_KEPT_MS = 1_000;

/** The tags are for bringing a deleted reminder back. They are beside the item, so that no undo compares them. */
type TaggedSnapshot = Snapshot<Reminder> & { tags?: string[] };

function notOn(what: string, { shortcutId, lapse }: NativeTagsStatus): AppError {
  const why = shortcutId
    ? `it did not pass the self-test on this Mac. Do it in the Reminders app`
    : `${lapse ? `native tags are off, as ${lapse}` : 'it is not set up'}. The user can run ${SETUP_NATIVE_TAGS}`;
  return new AppError('unsupported', `Cannot ${what}: ${why}.`);
}

export function withNativeTags(plain: ReminderStore, settings: Settings): ReminderStore {
  const { home } = settings;
  const { details, readOnly } = policyOf(settings.policy, 'reminders');
  let known: { at: number; status: NativeTagsStatus } | undefined;

  async function currentStatus(): Promise<NativeTagsStatus> {
    if (!known || Date.now() - known.at > STATUS_KEPT_MS)
      known = { status: await nativeTagsStatus(settings), at: Date.now() };
    return known.status;
  }

  async function write(target: EditTarget, writes: NativeWrites): Promise<void> {
    const now = await currentStatus();
    if (!now.shortcutId) throw notOn('write native tags or nest a reminder', now);
    await writeNative({ settings, store: plain, shortcutId: now.shortcutId }, target, writes);
  }

  async function reread(reminder: Reminder): Promise<Reminder> {
    const { nativeTags, parentId } = (await nativeFieldsOf(settings, reminder.id)) ?? {};
    return { ...reminder, nativeTags: details ? nativeTags : undefined, parentId };
  }

  async function checkNative(before: Reminder | undefined, after: Omit<Reminder, 'id'>): Promise<string[]> {
    const retags = !sameTags(before?.nativeTags, after.nativeTags);
    const parentId = after.parentId === before?.parentId ? undefined : after.parentId;
    if (!retags && !parentId) return [];
    const now = await currentStatus();
    if (retags && before && !details) throw forbidden('This change', 'it would replace tags that are hidden');
    if (retags && !now.setsTags) throw notOn('change tags made in the Reminders app', now);
    if (retags && !after.nativeTags?.length && !now.clearsTags) throw notOn("remove a reminder's last native tag", now);
    if (parentId && !now.nests) throw notOn('make one reminder a subtask of another', now);
    const fault = await plain.structureFault?.();
    if (fault)
      throw new AppError(fault.code, `Native tags and nesting are checked in the Reminders database. ${fault.message}`);
    if (parentId) {
      await requireNestable(settings, before?.id, parentId);
      await addressById({ settings, store: plain }, parentId);
    }
    if (!before) return [];
    await uniqueAddress(settings, before);
    return [
      ...(parentId ? ['Undo cannot unnest a reminder. That takes the Reminders app.'] : []),
      ...(retags && !before.nativeTags?.length && !now.clearsTags
        ? ["This cannot be undone, as a reminder's last native tag cannot be removed on this Mac."]
        : []),
    ];
  }

  /** `make` saves the reminder under the title that it is given. */
  async function createMarked(
    fields: ReminderFields,
    writes: NativeWrites,
    make: (title: string) => Promise<Reminder> = (title) => plain.create({ ...fields, title }),
  ): Promise<Reminder> {
    const list = (await plain.collections()).visible.find(({ id }) => id === fields.collectionId)?.title ?? '';
    const marker = newMarker(home, fields.collectionId);
    const title = fields.title + marker.suffix;
    let made: Reminder | undefined;
    try {
      made = await make(title);
      const { id } = made;
      const failure = await write({ id, address: { title, list, isNew: true } }, writes).catch(toAppError);
      made = (await plain.update(id, { title: fields.title })).reminder;
      made = await reread(made);
      if (failure) throw failure;
      return made;
    } catch (error) {
      throw made ? new PartlySaved(made, toAppError(error).message) : error;
    } finally {
      marker.release(made !== undefined && !made.title.includes(marker.suffix));
    }
  }

  /** Once the reminder is back, a failure is only a warning: to try the undo again would make it twice. */
  async function restoreTagged(wanted: Snapshot<Reminder>, nativeTags: string[]): Promise<Restored> {
    let restored: Restored | undefined;
    const make = async (title: string): Promise<Reminder> => {
      restored = await plain.restore({ ...wanted, item: { ...wanted.item, title } });
      return { ...wanted.item, title, id: restored.ref.id };
    };
    const failure = await createMarked(wanted.item, { nativeTags }, make).then(() => undefined, toAppError);
    if (!restored) throw failure;
    const said = failure ? [`The reminder is back, but perhaps without its tags. ${failure.message}`] : [];
    return { ...restored, warnings: [...(restored.warnings ?? []), ...said] };
  }

  return {
    ...plain,
    nativeAbilities: currentStatus,
    /** Repairs markers that were left behind. Every call starts by listing collections, so no call sees a marker. */
    async collections() {
      const all = await plain.collections();
      // A repair that fails keeps its record, and must not stop a call that has nothing to do with it.
      if (!readOnly) await repairMarkers(home, plain, all.visible).catch(() => {});
      return all;
    },
    async checkWrite(before, after) {
      const notices = (await plain.checkWrite?.(before, after)) ?? [];
      if (after) return [...notices, ...(await checkNative(before, after))];
      const keepsTags = before?.nativeTags && (await currentStatus()).setsTags;
      return keepsTags ? notices.filter((notice) => notice !== tagsLostNotice(before.title)) : notices;
    },
    create: ({ nativeTags, parentId, ...fields }) =>
      nativeTags?.length || parentId ? createMarked(fields, { nativeTags, parentId }) : plain.create(fields),
    async update(id, { nativeTags, parentId, ...patch }) {
      if (nativeTags === undefined && !parentId) return plain.update(id, patch);
      // Shortcuts goes first, while the reminder still has the title that was checked, and can refuse cleanly.
      await write({ id }, { nativeTags: nativeTags === null ? [] : nativeTags, parentId: parentId ?? undefined });
      const [reminder] = Object.keys(patch).length === 0 ? await plain.get([id]) : [];
      return reminder ? { reminder } : plain.update(id, patch);
    },
    async snapshot(ref): Promise<TaggedSnapshot | undefined> {
      const snapshot = await plain.snapshot(ref);
      if (snapshot && ref.withTags) {
        const { nativeTags } = (await nativeFieldsOf(settings, ref.id)) ?? {};
        return { ...snapshot, ref: { ...snapshot.ref, withTags: true }, item: { ...snapshot.item, nativeTags } };
      }
      const tags = snapshot && wasSetUp(home) ? (await plain.get([ref.id]))[0]?.nativeTags : undefined;
      return snapshot && tags ? { ...snapshot, tags } : snapshot;
    },
    async restore({ tags, ...wanted }: TaggedSnapshot, current) {
      const { nativeTags = [], ...item } = wanted.item;
      if (!current && tags) return restoreTagged({ ...wanted, item }, tags);
      const withTags = current?.ref.withTags;
      if (current && withTags && !sameTags(nativeTags, current.item.nativeTags))
        await write({ id: current.ref.id }, { nativeTags });
      const restored = await plain.restore({ ...wanted, item }, current);
      return { ...restored, ref: { ...restored.ref, withTags } };
    },
  };
}
