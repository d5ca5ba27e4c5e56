/** Setup's questions. Each starts at the present setting, and an answer that leaves it there changes nothing. */

import { isDeepStrictEqual } from 'node:util';
import * as prompts from '@clack/prompts';
import { APPS } from '../../apps/definitions.ts';
import { AppError, toAppError } from '../../core/errors.ts';
import { APP_NAMES, type AppName, isStoreApp, type StoreApp } from '../../core/settings/policy.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { readList } from '../../core/settings/variables.ts';
import { eventStore, reminderStore } from '../../stores/open.ts';
import { safeForTerminal } from '../output/terminal.ts';
import { APPLE_ID, type Choices, type Mode } from './choices.ts';
import { type GrantTarget, planGrant, requireNewEnough } from './grant.ts';
import { deniedApps, grantOffer, ROUTES } from './hosts.ts';
import { type ClientState, planFor } from './plan.ts';
import { listText } from './settings-file.ts';

const output = process.stderr;

async function answer<Value>(question: Promise<Value | typeof prompts.CANCEL_SYMBOL>): Promise<Value> {
  const value = await question;
  if (value === prompts.CANCEL_SYMBOL) throw new AppError('cancelled', 'Nothing was written.');
  return value;
}

function ifChanged<Value>(value: Value, current: Value | undefined): Value | undefined {
  const sorted = (each: unknown): unknown => (Array.isArray(each) ? each.toSorted() : each);
  return isDeepStrictEqual(sorted(value), sorted(current)) ? undefined : value;
}

async function askApps({ policy }: Settings): Promise<AppName[] | undefined> {
  const current = APP_NAMES.filter((app) => policy.apps[app]);
  const options = APP_NAMES.map((app) => ({ value: app, label: APPS[app].title }));
  const message = 'Which apps may the assistant use? (space selects)';
  return ifChanged(await answer(prompts.multiselect({ message, options, initialValues: current, output })), current);
}

async function typeNames(app: AppName, current: string[] | undefined): Promise<string[]> {
  const read = (text = ''): string[] => readList({ That: text.trim() }, 'That') ?? [];
  const validate = (text?: string): string | undefined => {
    try {
      if (app === 'shortcuts' && read(text).includes('*')) return 'A shortcut can do anything, so name each one.';
      return text?.trim() ? undefined : 'Name at least one.';
    } catch (error) {
      return toAppError(error).message;
    }
  };
  const message = `Which ${APPS[app].settings.allowlistNoun} in ${APPS[app].title}? (commas between names${APPS[app].settings.whyNotAll ? '' : ', or * for all'})`;
  return read(await answer(prompts.text({ message, initialValue: current && listText(current), validate, output })));
}

/** The names in the store, whatever the policy allows so far. */
async function namesIn(app: StoreApp, { entry, settingsFor }: ClientState): Promise<string[]> {
  const open = { APPLE_EVENTS_APPS: 'reminders,calendar', REMINDERS_LISTS: '*', CALENDAR_CALENDARS: '*' };
  const settings = settingsFor({}, { ...entry.env, ...open, APPLE_EVENTS_GRANT: undefined });
  try {
    const { visible } = await (await (app === 'reminders' ? reminderStore : eventStore)(settings)).collections();
    // In an allowlist `*` means all, so a collection of that name goes by its id.
    return visible.map(({ id, title }) => (title === '*' ? id : title));
  } catch (error) {
    prompts.log.warn(
      safeForTerminal(
        `The ${APPS[app].settings.allowlistNoun} cannot be listed from here. ${toAppError(error).message}`,
      ),
      { output },
    );
    return [];
  }
}

async function pickNames(app: StoreApp, current: string[] | undefined, state: ClientState): Promise<string[]> {
  const noun = APPS[app].settings.allowlistNoun;
  const some = current?.includes('*') ? undefined : current;
  const options = [
    { value: true, label: `All ${noun}, and any added later` },
    { value: false, label: 'Only those that I choose' },
  ];
  if (await answer(prompts.select({ message: `Which ${noun}?`, options, initialValue: !some, output }))) return ['*'];
  const names = await namesIn(app, state);
  if (names.length === 0) return typeNames(app, some);
  const offered = [...new Set([...names, ...(some ?? [])])].map((name) => ({
    value: name,
    label: safeForTerminal(name),
  }));
  const message = `Choose the ${noun} (space selects)`;
  return answer(prompts.multiselect({ message, options: offered, initialValues: some, required: !some, output }));
}

async function askMode({ policy }: Settings): Promise<Mode | undefined> {
  const rules = Object.values(policy.apps);
  const readOnly = rules.filter((each) => each.readOnly).length;
  const isMixed = readOnly > 0 && readOnly < rules.length;
  const current = isMixed
    ? undefined
    : readOnly > 0
      ? 'read-only'
      : policy.confirmEveryWrite
        ? 'confirm'
        : 'read-write';
  const options: prompts.Option<Mode | undefined>[] = [
    ...(isMixed ? [{ value: undefined, label: 'As now', hint: 'some apps are read-only' }] : []),
    { value: 'read-write', label: 'Read and write', hint: 'changes to reminders and events can be undone' },
    { value: 'confirm', label: 'Ask me before every write', hint: "in the client's form, or in a dialog" },
    { value: 'read-only', label: 'Read only' },
  ];
  const message = 'What may it change?';
  return ifChanged(await answer(prompts.select({ message, options, initialValue: current, output })), current);
}

async function askPrivate({ policy }: Settings): Promise<boolean | undefined> {
  const options = [
    { value: false, label: 'Standard', hint: 'with notes, places and attendees' },
    { value: true, label: 'Private', hint: 'titles and times of reminders and events; no deleting or sending' },
  ];
  const question = prompts.select({ message: 'How much may it see?', options, initialValue: policy.isPrivate, output });
  return ifChanged(await answer(question), policy.isPrivate);
}

/** Offers a grant. Where none can be sealed, it says why, and the other routes follow. */
async function askGrant({ client, entry }: ClientState, settings: Settings): Promise<GrantTarget | undefined> {
  try {
    const target = await planGrant(client, settings);
    await requireNewEnough(settings);
    prompts.log.info(grantOffer(client), { output });
    const question = prompts.confirm({
      message: `Give ${client.title} this grant?`,
      initialValue: !entry.table,
      output,
    });
    return (await answer(question)) ? target : undefined;
  } catch (error) {
    const { code, message } = toAppError(error);
    if (code === 'cancelled') throw error;
    prompts.log.warn(safeForTerminal(`No grant can be offered. ${message.split(' Nothing was changed.')[0]}`), {
      output,
    });
    return undefined;
  }
}

async function askRoutes(state: ClientState, choices: Choices): Promise<GrantTarget | undefined> {
  const { settings } = planFor(state, choices);
  const apps = deniedApps(state.client, settings).filter((app) => !choices.stores[app]);
  if (apps.length === 0) return undefined;
  prompts.log.warn(state.client.denial?.report ?? '', { output });
  const target = choices.grant === false ? undefined : await askGrant(state, settings);
  if (!target) await askStores(state, choices, apps, settings);
  return target;
}

async function askStores(state: ClientState, choices: Choices, apps: StoreApp[], settings: Settings): Promise<void> {
  for (const app of apps) {
    const options = [
      { value: 'eventkit', label: 'Directly', hint: 'the best, wherever macOS allows it' },
      ...(app === 'calendar' ? [{ value: 'icloud', label: 'Through iCloud', hint: ROUTES.icloud }] : []),
      { value: 'scripted', label: 'By script', hint: ROUTES.scripted },
    ];
    const message = `How should ${state.client.title} reach ${APPS[app].title}?`;
    choices.stores[app] = ifChanged(await answer(prompts.select({ message, options, output })), 'eventkit');
  }
  if (choices.stores.calendar !== 'icloud' || settings.logins().ICLOUD_APPLE_ID) return;
  const validate = (text = ''): string | undefined => (APPLE_ID.test(text.trim()) ? undefined : 'Give its address.');
  choices.appleId = (
    await answer(prompts.text({ message: 'Your Apple ID (not its password)', validate, output }))
  ).trim();
}

/** Asks what the flags left open. With `hasRoute`, they have settled how macOS is to be reached. */
export async function ask(
  state: ClientState,
  given: Choices,
  hasRoute: boolean,
): Promise<{ choices: Choices; target?: GrantTarget }> {
  const { client, settings } = state;
  const choices = structuredClone(given);
  prompts.intro(`Set up ${client.title}`, { output });
  choices.apps ??= await askApps(settings);
  const apps = APP_NAMES.filter((app) => choices.apps?.includes(app) ?? settings.policy.apps[app]);
  if (!choices.readOnly && !choices.confirm) choices.mode ??= await askMode(settings);
  choices.isPrivate ??= await askPrivate(settings);
  // Private mode starts with nothing, so what was on by default has to be spelled out.
  const isPrivate = choices.isPrivate ?? settings.policy.isPrivate;
  if (choices.isPrivate) choices.apps ??= apps;
  for (const app of apps.filter((each) => !choices.allowlists[each])) {
    const current = readList(settings.logins(), APPS[app].settings.allowlistVariable);

    const names = await (isStoreApp(app) ? pickNames(app, current, state) : typeNames(app, current));
    choices.allowlists[app] = ifChanged(names, current ?? (isStoreApp(app) && !isPrivate ? ['*'] : undefined));
  }
  const target = hasRoute ? undefined : await askRoutes(state, choices);
  prompts.outro('This is what that means:', { output });
  return { choices, target };
}

export async function mayWrite(): Promise<void> {
  if (!(await answer(prompts.confirm({ message: 'Write it?', output }))))
    throw new AppError('cancelled', 'Nothing was written.');
}

export async function askToQuit(reason: string): Promise<void> {
  if (!(await answer(prompts.confirm({ message: `${reason} Quit it now. Have you?`, output }))))
    throw new AppError('cancelled', 'Nothing was written.');
}
