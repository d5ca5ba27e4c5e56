/** `setup native-tags`: installs the shortcut, and turns on what this Mac proves that it can do. */
import { AppError } from '../../core/errors.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { installedShortcut, installShortcut } from '../../stores/native-tags/install.ts';
import { forgetProof, saveProof } from '../../stores/native-tags/proof.ts';
import { selfTest } from '../../stores/native-tags/self-test.ts';
import { closeStores, reminderStore } from '../../stores/open.ts';
import type { NativeAbilities } from '../../stores/store.ts';
import { asJson } from '../run-action.ts';
import { complain, confirm, hasTerminal, say } from '../terminal.ts';

/** A person gets this many times as long as a program does. */
const DIALOG_PATIENCE = 10;

const INTRODUCTION = `Native tags need Full Disk Access, for this terminal and for each client, because every write is checked in the Reminders database.
This adds one shortcut to the Shortcuts app, and tries it in a new reminder list, which it then deletes.`;

/** The throwaway list is on no allowlist. Nothing else is read through these settings. */
function seeingEveryList(settings: Settings): Settings {
  const { policy } = settings;
  const reminders = { ...policyOf(policy, 'reminders'), allowlist: undefined };
  return { ...settings, policy: { ...policy, apps: { ...policy.apps, reminders } } };
}

async function prove(settings: Settings): Promise<NativeAbilities> {
  const { timeoutMs } = settings.helper;
  const dialogMs = DIALOG_PATIENCE * timeoutMs;
  const store = await reminderStore(settings);
  if (!store.structureFault)
    throw new AppError(
      'unsupported',
      `Native tags exist only in Apple's Reminders, and this is the ${store.name} store.`,
    );
  const fault = await store.structureFault();
  if (fault) throw fault;
  forgetProof(settings.home);
  let shortcutId = await installedShortcut(timeoutMs);
  if (!shortcutId) {
    complain('Shortcuts will now open. Click Add Shortcut.');
    shortcutId = await installShortcut(timeoutMs, dialogMs);
  }
  complain(
    'The self-test is running. Each time Shortcuts asks to use Reminders, edit one or output text, choose Always Allow.',
  );
  const abilities = await selfTest({ settings, store, shortcutId, dialogMs });
  if (!abilities.setsTags) {
    throw new AppError(
      'unsupported',
      'The shortcut did not set tags in the self-test, so native tags stay off and tags go to the notes. If a dialog went unanswered, run this again.',
    );
  }
  saveProof(settings.home, shortcutId, abilities);
  return abilities;
}

export async function setUpNativeTags(
  settings: Settings,
  { yes, off, json }: { yes?: boolean; off?: boolean; json?: boolean },
): Promise<void> {
  let abilities: NativeAbilities = {};
  if (off) forgetProof(settings.home);
  else {
    complain(INTRODUCTION);
    if (!yes && !(hasTerminal() && (await confirm(''))))
      throw new AppError('not_confirmed', 'Nothing was changed. To go ahead without being asked, add --yes.');
    abilities = await prove(seeingEveryList(settings)).finally(closeStores);
  }
  const { setsTags = false, clearsTags = false, nests = false } = abilities;
  const lines = Object.entries({ 'Setting tags': setsTags, 'Removing the last tag': clearsTags, Nesting: nests });
  say(
    json
      ? asJson({ setsTags, clearsTags, nests })
      : lines.map(([name, isOn]) => `${name}: ${isOn ? 'on' : 'off'}`).join('\n'),
  );
}
