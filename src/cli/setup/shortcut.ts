/** What `setup native-tags` and `setup notes` share: install a shortcut, and turn on what this Mac proves that it can do. */
import { AppError } from '../../core/errors.ts';
import { type AppName, policyOf } from '../../core/settings/policy.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { installedShortcut, installShortcut } from '../../macos/generated-shortcuts/install.ts';
import { forgetProof, saveProof } from '../../macos/generated-shortcuts/proof.ts';
import { SelfTest } from '../../macos/generated-shortcuts/self-test.ts';
import type { Abilities, GeneratedShortcut } from '../../macos/generated-shortcuts/shortcut.ts';
import { abortOnSignals, asJson, confirm, hasTerminal, say, sayOnStderr } from '../output/terminal.ts';

/** A person at a dialog gets this many times the helper's timeout. */
const DIALOG_PATIENCE = 10;

type Checks<Ability extends string> = (test: SelfTest) => Promise<Abilities<Ability>>;

export interface ShortcutSetup<Ability extends string> {
  shortcut: GeneratedShortcut<Ability>;
  app: AppName;
  introduction: string;
  /** What Shortcuts will ask leave to do. */
  dialogs: string;
  /** The sentence for a self-test in which nothing worked. */
  failure: string;
  labels: Record<Ability, string>;
  /** Why the user's settings rule the self-test out, if they do. */
  refusal: string | undefined;
  /** Throws what would stop the setup, so that nobody is asked about one that cannot work. */
  prepare(settings: Settings): Promise<Checks<Ability>>;
}

export interface ShortcutOptions {
  yes?: boolean;
  off?: boolean;
  print?: boolean;
  json?: boolean;
  readOnly?: boolean;
}

export type SetUpShortcut = (settings: Settings, options: ShortcutOptions) => Promise<void>;

/** The throwaway list or folder is on no allowlist. Nothing else is read through these settings. */
function withoutAllowlist(settings: Settings, app: AppName): Settings {
  const { policy } = settings;
  const apps = { ...policy.apps, [app]: { ...policyOf(policy, app), allowlist: undefined } };
  return { ...settings, policy: { ...policy, apps } };
}

async function prove<Ability extends string>(
  { shortcut, dialogs, failure }: ShortcutSetup<Ability>,
  settings: Settings,
  checks: Checks<Ability>,
): Promise<Abilities<Ability>> {
  const { timeoutMs } = settings.helper;
  const dialogMs = DIALOG_PATIENCE * timeoutMs;
  forgetProof(shortcut, settings.home);
  let shortcutId = await installedShortcut(shortcut, timeoutMs);
  if (!shortcutId) {
    sayOnStderr('Shortcuts will now open. Click Add Shortcut.');
    shortcutId = await installShortcut(shortcut, timeoutMs, dialogMs);
  }
  sayOnStderr(`The self-test is running. Each time Shortcuts asks to ${dialogs}, choose Always Allow.`);
  const signal = abortOnSignals();
  const abilities = await checks(new SelfTest({ settings, shortcutName: shortcut.name, shortcutId, dialogMs, signal }));
  if (!Object.values(abilities).includes(true))
    throw new AppError('unsupported', `${failure} If a dialog went unanswered, run this again.`);
  saveProof(shortcut, settings.home, shortcutId, abilities);
  return abilities;
}

/** Gives `undefined` on a dry run. */
async function turnOn<Ability extends string>(
  setup: ShortcutSetup<Ability>,
  given: Settings,
  { yes, print }: ShortcutOptions,
): Promise<Abilities<Ability> | undefined> {
  const { app, refusal, introduction } = setup;
  if (refusal) throw new AppError('forbidden', `The self-test has to write ${app}, and ${refusal}.`);
  sayOnStderr(introduction);
  const settings = withoutAllowlist(given, app);
  const checks = await setup.prepare(settings);
  if (print) return undefined;
  if (!yes && !hasTerminal())
    throw new AppError('invalid_input', 'Nothing was changed. Without a terminal, add --yes.');
  if (!yes && !(await confirm(''))) throw new AppError('not_confirmed', 'Nothing was changed.');
  return prove(setup, settings, checks);
}

export async function setUpShortcut<Ability extends string>(
  setup: ShortcutSetup<Ability>,
  settings: Settings,
  options: ShortcutOptions,
): Promise<void> {
  const { shortcut, labels } = setup;
  const { off, print, json } = options;
  if (off && !print) forgetProof(shortcut, settings.home);
  const abilities: Abilities<Ability> | undefined = off ? {} : await turnOn(setup, settings, options);
  if (print || !abilities) return say(json ? asJson({ written: [] }) : 'Nothing was changed.');
  const states = shortcut.abilities.map((ability) => [ability, abilities[ability] === true] as const);
  say(
    json
      ? asJson(Object.fromEntries(states))
      : states.map(([ability, isOn]) => `${labels[ability]}: ${isOn ? 'on' : 'off'}`).join('\n'),
  );
}
