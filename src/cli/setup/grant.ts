/** `--grant` and `--no-grant`: a macOS permission that only one host app can use. */
import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { AppError, quote } from '../../core/errors.ts';
import { ownCommand } from '../../core/own-command.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { Helper, permissionsOf } from '../../stores/eventkit/helper/helper.ts';
import { grantCommand, HOST_APPS } from '../../stores/eventkit/helper/host-apps.ts';
import { permissionError } from '../../stores/eventkit/helper/permissions.ts';
import { helperProgram } from '../../stores/eventkit/helper/program.ts';
import type { Entity } from '../../stores/eventkit/helper/protocol.ts';
import {
  bundleFor,
  copiesIn,
  helperVersion,
  programIn,
  readCopy,
  type SealedCopy,
} from '../../stores/eventkit/helper/sealed-copy.ts';
import { isIntact, makeBundle, removeCopy, resetGrant, signatureOf } from './bundle.ts';
import { appPaths, CLIENTS, type Client } from './clients.ts';
import { ConfigFile } from './config-file.ts';
import { findEntry } from './entry.ts';
import { eventKitApps, otherRoutes } from './hosts.ts';

/** A copy that is planned. Its version is known only once the helper is. */
export type GrantTarget = Omit<SealedCopy, 'helperVersion'>;

const PROMPT_TIMEOUT_MS = 120_000;

async function installedApp({ name }: Client): Promise<string | undefined> {
  const { names = [], identifier } = HOST_APPS[name] ?? {};
  const paths = names.flatMap(appPaths);
  for (const path of paths.filter(existsSync)) if ((await signatureOf(path))?.identifier === identifier) return path;
  return undefined;
}

/** Finds the host app, and throws `unsupported` with the other routes where no grant can be sealed to it. */
export async function planGrant(client: Client, settings: Settings, hostApp?: string): Promise<GrantTarget> {
  const refuse = (reason: string): AppError =>
    new AppError('unsupported', `${reason} Nothing was changed.${otherRoutes(eventKitApps(settings))}`);
  if (eventKitApps(settings).length === 0)
    throw refuse('A grant is for the eventkit store, which neither Reminders nor Calendar uses here.');
  const earlier = settings.helper.grant && readCopy(settings.helper.grant)?.app;
  const app = hostApp ? resolve(hostApp) : earlier && existsSync(earlier) ? earlier : await installedApp(client);
  if (!app || !existsSync(app))
    throw refuse(`${app ?? `The app for ${client.title}`} was not found. Give its path with --host-app.`);
  const host = await signatureOf(app);
  if (!host) throw refuse(`${quote(app)} has no developer's signature, so a grant cannot be sealed to it.`);
  const seal = `apple-events-mcp.for.${host.team}.${host.identifier}`;
  return { client: client.name, app, seal, bundle: bundleFor(settings.home, app, host.identifier) };
}

/** Throws unless macOS can prove which app started a program. Only the helper can say, so it is built if need be. */
export async function requireNewEnough(settings: Settings): Promise<void> {
  const [report] = await permissionsOf({ ...settings.helper, grant: undefined });
  if (report?.ancestry?.isProvable) return;
  throw new AppError(
    'unsupported',
    `A grant for one app needs macOS 15.4 or later, which can tell which app started a program. Nothing was changed.${otherRoutes(eventKitApps(settings))}`,
  );
}

/** Keeps a copy that is current, since a new one has to be allowed again. */
async function currentCopy(target: GrantTarget, { helper }: Settings): Promise<{ copy: SealedCopy; isNew: boolean }> {
  const copy = { ...target, helperVersion: helperVersion(helper) };
  const old = readCopy(target.bundle);
  const isSame = old?.bundle === copy.bundle && old.seal === copy.seal && old.helperVersion === copy.helperVersion;
  if (isSame && (await isIntact(old))) return { copy, isNew: false };
  await makeBundle(
    copy,
    await helperProgram(helper),
    helper.packageRoot,
    old && existsSync(old.bundle) ? old : undefined,
  );
  return { copy, isNew: true };
}

/** Makes the copy, raises its prompts, and returns only if a fresh process of it has full access. */
export async function giveGrant(target: GrantTarget, settings: Settings, tell: (text: string) => void): Promise<void> {
  await requireNewEnough(settings);
  const { copy, isNew } = await currentCopy(target, settings);
  // The helper reads this from its environment. A person needs longer than a tool call can wait.
  process.env.EVENT_PERMISSION_TIMEOUT_MS ||= String(PROMPT_TIMEOUT_MS);
  const options = { ...settings.helper, helperPath: programIn(copy.bundle), grant: undefined, binaryHash: undefined };
  const wanted = eventKitApps(settings).map((app): Entity => (app === 'calendar' ? 'events' : 'reminders'));
  const helper = new Helper({ ...options, timeoutMs: PROMPT_TIMEOUT_MS + options.timeoutMs });
  const access = { allowlist: [], details: false, people: false };
  // Each request gets a new process, since a process keeps the status that it first saw.
  const authorize = (entity: Entity): Promise<boolean> =>
    helper.request('authorize', undefined, { entity, access }).finally(() => helper.close());
  let resetFailure = '';
  try {
    const reports = isNew ? [] : await permissionsOf(options);
    for (const entity of wanted) {
      const seemsGranted = reports.some((report) => report.entity === entity && report.state === 'granted');
      if (seemsGranted && (await authorize(entity).catch(() => false))) continue;
      // macOS asks only once, and an answer given to an earlier copy can pass for this one's.
      // A copy that macOS has never seen needs no reset, so one that fails matters only if access is then refused.
      await resetGrant(copy, [entity]).catch(({ message }: AppError) => {
        resetFailure = `\nAn earlier answer may still count, as ${message} Switch on ${quote(basename(copy.bundle, '.app'))} in System Settings > Privacy & Security.`;
      });
      const data = entity === 'events' ? 'Calendars' : 'Reminders';
      tell(`macOS is asking whether ${quote(basename(copy.bundle, '.app'))} may use ${data}. Allow full access.`);
      await authorize(entity);
    }
    const refused = (await permissionsOf(options)).find(
      ({ entity, state }) => wanted.includes(entity) && state !== 'granted',
    );
    if (refused) throw permissionError(refused);
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    const outcome = {
      permission_denied: 'Full access was not allowed.',
      permission_not_asked: 'The prompt was not answered in time.',
      host_cannot_ask: `macOS showed no prompt. Run this at the Mac's own screen.${otherRoutes(eventKitApps(settings))}`,
    }[String(error.code)];
    throw new AppError(
      error.code,
      `${outcome ?? error.message}${resetFailure}\nThe client's entry was not changed. To be asked again, run: ${grantCommand(target.client)}\nWith --no-grant instead, the copy of the helper is removed.`,
    );
  }
}

/** Claude Desktop and Claude Code have one host, and so share a copy. */
function usesCopy(client: Client, { bundle }: SealedCopy): boolean {
  try {
    const named = findEntry(new ConfigFile(client, client.file?.())).env.APPLE_EVENTS_GRANT;
    return named !== undefined && dirname(named) === dirname(bundle);
  } catch {
    // A file that cannot be read is no reason to keep a permission.
    return false;
  }
}

/** Takes back each grant that this client had or was made for it, except `kept`. Says what became of each. */
export async function takeBackGrants(client: Client, { home, helper }: Settings, kept?: string): Promise<string[]> {
  const isIn = (bundle: string | undefined, copy: SealedCopy): boolean =>
    dirname(bundle ?? '') === dirname(copy.bundle);
  const copies = copiesIn(home).filter(
    (copy) => (copy.client === client.name || isIn(helper.grant, copy)) && !isIn(kept, copy),
  );
  const outcomes: string[] = [];
  for (const copy of copies) {
    const other = CLIENTS.find((each) => each !== client && usesCopy(each, copy));
    if (!other) await removeCopy(copy);
    outcomes.push(
      other
        ? `${other.title} uses the same grant, so it stays until you run: ${ownCommand()} setup ${other.name} --no-grant`
        : `Reset the grant, and removed ${copy.bundle}.`,
    );
  }
  if (!kept && helper.grant && !copies.some((copy) => isIn(helper.grant, copy)))
    outcomes.push(
      `The copy was already gone, so its grant could not be reset. Switch off ${quote(basename(helper.grant, '.app'))} in System Settings > Privacy & Security, under Calendars and Reminders.`,
    );
  return outcomes;
}
