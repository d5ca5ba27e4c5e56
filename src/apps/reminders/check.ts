import type { Settings } from '../../core/settings/settings.ts';
import { nativeTagsStatus } from '../../stores/native-tags/proof.ts';
import { SETUP_NATIVE_TAGS } from '../../stores/store.ts';
import { checkStore } from '../collections/check-store.ts';
import type { Check } from '../definition/check.ts';

/** Gives no check if native tags were never set up. */
async function checkNativeTags(settings: Settings): Promise<Check[]> {
  const name = 'native tags';
  const { shortcutId, lapse, clearsTags, nests } = await nativeTagsStatus(settings);
  if (lapse)
    return [{ name, status: 'warning', message: `Native tags are off, as ${lapse}. Run ${SETUP_NATIVE_TAGS}.` }];
  const state = (isOn?: boolean): string => (isOn ? 'on' : 'off');
  const message = `Setting tags is on, removing the last tag is ${state(clearsTags)}, and nesting is ${state(nests)}.`;
  return shortcutId ? [{ name, status: 'ok', message }] : [];
}

export async function checkReminders(settings: Settings, isGranted: boolean): Promise<Check[]> {
  const isApples = ['eventkit', 'scripted'].includes(settings.stores.reminders.kind);
  return [
    ...(await checkStore(settings, 'reminders', isGranted)),
    ...(isApples ? await checkNativeTags(settings) : []),
  ];
}
