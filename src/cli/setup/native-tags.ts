/** `setup native-tags`: installs the shortcut, and turns on what this Mac proves that it can do. */
import { AppError } from '../../core/errors.ts';
import { effectRefusal, policyOf } from '../../core/settings/policy.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { installedShortcut, installShortcut } from '../../stores/native-tags/install.ts';
import { forgetProof, saveProof } from '../../stores/native-tags/proof.ts';
import { testShortcut } from '../../stores/native-tags/self-test.ts';
import { closeStores, reminderStore } from '../../stores/open.ts';
import type { NativeAbilities, ReminderStore } from '../../stores/store.ts';
import { abortOnSignals, asJson, confirm, hasTerminal, say, sayOnStderr } from '../terminal.ts';

/** A person at a dialog gets this many times the helper's timeout. */
const DIALOG_PATIENCE = 10;

const INTRODUCTION = `Native tags need Full Disk Access, for this terminal and for each client, because every write is checked in the Reminders database.
This adds one shortcut to the Shortcuts app, and tries it in a new reminder list, which it then deletes.`;

/** The throwaway list is on no allowlist. Nothing else is read through these settings. */
function seeingEveryList(settings: Settings): Settings {
  const { policy } = settings;
  const reminders = { ...policyOf(policy, 'reminders'), allowlist: undefined };
  return { ...settings, policy: { ...policy, apps: { ...policy.apps, reminders } } };
}

/** Throws what would stop the setup, so that nobody is asked about one that cannot work. */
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

async function prove(settings: Settings, store: ReminderStore): Promise<NativeAbilities> {
  const { timeoutMs } = settings.helper;
  const dialogMs = DIALOG_PATIENCE * timeoutMs;
  forgetProof(settings.home);
  let shortcutId = await installedShortcut(timeoutMs);
  if (!shortcutId) {
    sayOnStderr('Shortcuts will now open. Click Add Shortcut.');
    shortcutId = await installShortcut(timeoutMs, dialogMs);
  }
  sayOnStderr(
    'The self-test is running. Each time Shortcuts asks to use Reminders, edit one or output text, choose Always Allow.',
  );
  const abilities = await testShortcut({ settings, store, shortcutId, dialogMs, signal: abortOnSignals() });
  if (!abilities.setsTags) {
    throw new AppError(
      'unsupported',
      'The shortcut did not set tags in the self-test, so native tags stay off and tags go to the notes. If a dialog went unanswered, run this again.',
    );
  }
  saveProof(settings.home, shortcutId, abilities);
  return abilities;
}

interface Options {
  yes?: boolean;
  off?: boolean;
  print?: boolean;
  json?: boolean;
}

/** Gives `undefined` on a dry run. */
async function turnOn(given: Settings, { yes, print }: Options): Promise<NativeAbilities | undefined> {
  const refusal = effectRefusal(given.policy, 'reminders', 'write');
  if (refusal) throw new AppError('forbidden', `The self-test has to write reminders, and ${refusal}.`);
  sayOnStderr(INTRODUCTION);
  const settings = seeingEveryList(given);
  const store = await usableStore(settings);
  if (print) return undefined;
  if (!yes && !hasTerminal())
    throw new AppError('invalid_input', 'Nothing was changed. Without a terminal, add --yes.');
  if (!yes && !(await confirm(''))) throw new AppError('not_confirmed', 'Nothing was changed.');
  return prove(settings, store);
}

export async function setUpNativeTags(settings: Settings, options: Options): Promise<void> {
  const { off, print, json } = options;
  if (off && !print) forgetProof(settings.home);
  const abilities: NativeAbilities | undefined = off ? {} : await turnOn(settings, options).finally(closeStores);
  if (print || !abilities) return say(json ? asJson({ written: [] }) : 'Nothing was changed.');
  const { setsTags = false, clearsTags = false, nests = false } = abilities;
  const lines = Object.entries({ 'Setting tags': setsTags, 'Removing the last tag': clearsTags, Nesting: nests });
  say(
    json
      ? asJson({ setsTags, clearsTags, nests })
      : lines.map(([name, isOn]) => `${name}: ${isOn ? 'on' : 'off'}`).join('\n'),
  );
}
