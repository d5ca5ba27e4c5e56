/** `doctor --self-test`: real writes, through the gate, in a list and a calendar that exist only while it runs. */

import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { release, tmpdir } from 'node:os';
import { join } from 'node:path';
import { errorText, quote, toAppError } from '../../../core/errors.ts';
import { runCall } from '../../../core/gate/gate.ts';
import { PRODUCT } from '../../../core/product.ts';
import type { Envelope, ResultRecord } from '../../../core/results/envelope.ts';
import { effectRefusal, type Policy, STORE_APPS, type StoreApp } from '../../../core/settings/policy.ts';
import type { Settings } from '../../../core/settings/settings.ts';
import { copyProof } from '../../../stores/native-tags/proof.ts';
import { eventStore, reminderStore } from '../../../stores/open.ts';
import { type EventStore, SETUP_NATIVE_TAGS } from '../../../stores/store.ts';
import { removeThrowaway } from '../../../stores/throwaway.ts';
import type { Check } from '../../definition/check.ts';
import { TOOLS } from '../../tools.ts';
import { type DoctorReport, withoutUserName } from '../report.ts';
import { checkNode, checkZoneData } from '../system.ts';
import { checkDialog } from './dialog.ts';
import { EVENT_SCENARIOS } from './events.ts';
import { REMINDER_SCENARIOS } from './reminders.ts';
import { day, type Sandbox } from './scenario.ts';

const SUITES = {
  reminders: {
    noun: 'list',
    open: reminderStore,
    collections: 'reminders_lists',
    items: 'reminders_tasks',
    target: 'targetList',
    query: { showCompleted: true },
    scenarios: REMINDER_SCENARIOS,
  },
  calendar: {
    noun: 'calendar',
    open: eventStore,
    collections: 'calendar_calendars',
    items: 'calendar_events',
    target: 'targetCalendar',
    query: { startDate: day(-7), endDate: day(60) },
    scenarios: EVENT_SCENARIOS,
  },
};

/** macOS gives permission to each app apart, and a client's grant serves only what that client starts. */
const CLIENT_PERMISSION: Check = {
  name: "your client's permission",
  status: 'unchecked',
  message:
    "This test used the permission of the app that it ran in, such as your terminal, so it can pass while a desktop client or its grant is denied. To check a client, ask it for today's events and reminders, or have it read the resource doctor://report.",
};

export interface SelfTest {
  /** The name of the throwaway list and calendar. It is random, so nothing of the user's has it. */
  name: string;
  signal: AbortSignal;
  onCheck(check: Check): void;
}

export function throwawayName(): string {
  return `Self-test ${randomBytes(4).toString('hex')}`;
}

/** The scripted store cannot make a calendar, so it borrows an empty one of this name that the user made. */
export const BORROWED_CALENDAR = 'Self-test';

export function borrowsCalendar({ stores }: Settings): boolean {
  return stores.calendar.kind === 'scripted';
}

const secondName = (name: string): string => `${name} b`;

/** Settings under which only the throwaway names can be seen, and the journal is in a folder of its own. */
function confined(settings: Settings, name: string, home: string): Settings {
  const rules = {
    allowlist: [name, secondName(name)],
    readOnly: false,
    allowDelete: true,
    details: true,
    maxResults: 500,
  };
  const apps = {
    reminders: rules,
    calendar: borrowsCalendar(settings) ? { ...rules, allowlist: [BORROWED_CALENDAR] } : rules,
  };
  const policy: Policy = {
    ...settings.policy,
    apps,
    isPrivate: false,
    confirmEveryWrite: false,
    consented: [],
    historyDays: 1,
  };
  return { ...settings, home, policy, logLevel: 'silent' };
}

async function call(settings: Settings, name: string, args: ResultRecord, signal: AbortSignal): Promise<Envelope> {
  signal.throwIfAborted();
  const tool = TOOLS.find((each) => each.name === name);
  if (!tool) throw new Error(`The self-test cannot call ${name}.`);
  const reply = await runCall(settings, tool, JSON.parse(JSON.stringify(args)));

  if (reply.failure) throw reply.failure;
  return reply.envelope;
}

/** `earlier` holds the ids of the items that other scenarios left. */
function sandboxOf(settings: Settings, app: StoreApp, { name, signal }: SelfTest, earlier: unknown[]): Sandbox {
  const { items, target, query } = SUITES[app];
  const changes: unknown[] = [];
  async function write(action: string, item: ResultRecord | undefined, fields?: ResultRecord): Promise<ResultRecord> {
    const address = { id: item?.id, occurrenceDate: item?.occurrenceDate };
    const { changeId, records } = await call(settings, items, { action, ...address, ...fields }, signal);
    changes.push(changeId);
    return records[0] ?? {};
  }
  return {
    other: secondName(name),
    create: (fields) => write('create', undefined, { [target]: name, ...fields }),
    update: (item, fields) => write('update', item, fields),
    delete: async (item, fields) => void (await write('delete', item, fields)),
    undo: async () => void (await call(settings, 'history', { action: 'undo', id: changes.pop() }, signal)),
    async read() {
      const records: ResultRecord[] = [];
      let cursor: string | undefined;
      do {
        const page = await call(settings, items, { action: 'read', ...query, detail: true, cursor }, signal);
        records.push(...page.records.filter(({ id }) => !earlier.includes(id)));
        cursor = page.nextCursor;
      } while (cursor);
      return records;
    },
  };
}

/** The id of the calendar to borrow, unless it holds anything of the user's or has a namesake. */
async function emptyCalendar(store: EventStore): Promise<string | undefined> {
  const [only, second] = (await store.collections()).visible;
  return only && !second && (await store.contents(only.id)).length === 0 ? only.id : undefined;
}

async function emptyAgain(store: EventStore, calendarId: string): Promise<void> {
  async function empty(): Promise<void> {
    for (const id of await store.contents(calendarId)) await store.delete({ id });
  }
  // Ctrl-C reaches a running script too.
  await empty().catch(empty);
}

async function testApp(settings: Settings, app: StoreApp, test: SelfTest): Promise<void> {
  const { noun, open, collections, scenarios } = SUITES[app];
  const store = await open(settings);
  const report = (name: string, status: Check['status'], message: string): void =>
    test.onCheck({ name: `${app}, ${name}`, status, message });
  const fail = (name: string, error: unknown): void => report(name, 'failed', errorText(toAppError(error)));
  async function attempt(name: string, work: () => Promise<unknown>): Promise<boolean> {
    try {
      await work();
      report(name, 'ok', '');
      return true;
    } catch (error) {
      if (!test.signal.aborted) fail(name, error);
      return false;
    }
  }
  /** Cleaning up bypasses the gate, whose snapshots may be what fails. It is reported after Ctrl-C too. */
  const cleanUp = (name: string, work: Promise<unknown>): Promise<void> =>
    work.then(
      () => report(name, 'ok', ''),
      (error) => fail(name, error),
    );
  async function runScenarios(place: SelfTest): Promise<void> {
    const abilities =
      'nativeAbilities' in store ? await store.nativeAbilities?.().catch(() => ({ nests: false })) : undefined;
    for (const { name, needs = [], nests, run } of scenarios) {
      if (nests && !abilities) continue;
      const lack =
        needs.map((feature) => store.lacks[feature]).find(Boolean) ??
        (nests && !abilities?.nests && `Nesting is off: see ${SETUP_NATIVE_TAGS}.`);
      if (lack) report(name, 'unchecked', lack);
      else
        await attempt(name, async () => {
          const earlier = (await sandboxOf(settings, app, place, []).read()).map(({ id }) => id);
          await run(sandboxOf(settings, app, place, earlier));
        });
    }
  }

  if (!(await attempt(`${store.name} store`, () => store.collections()))) return;
  if (app === 'calendar' && borrowsCalendar(settings)) {
    const events = await eventStore(settings);
    const id = await emptyCalendar(events);
    const advice = `This store cannot make one. To test events, make one empty calendar named ${quote(BORROWED_CALENDAR)} in Calendar, and run this again.`;
    report(id ? 'borrow a calendar' : 'no calendar', id ? 'ok' : 'unchecked', id ? '' : advice);
    if (!id) return;
    return runScenarios({ ...test, name: BORROWED_CALENDAR }).finally(() =>
      cleanUp('empty the calendar', emptyAgain(events, id)),
    );
  }
  const names = [test.name, secondName(test.name)];
  try {
    const make = async (): Promise<void> => {
      for (const name of names) await call(settings, collections, { action: 'create', name }, test.signal);
    };
    if (await attempt(`make a ${noun}`, make)) await runScenarios(test);
  } finally {
    await cleanUp(`remove the ${noun}`, removeThrowaway(store, names));
  }
}

/** An app that is off or read-only is left alone. */
export async function selfTest(settings: Settings, test: SelfTest): Promise<DoctorReport> {
  const checks: Check[] = [];
  const onCheck = (check: Check): void => {
    checks.push(withoutUserName(check));
    test.onCheck(withoutUserName(check));
  };
  const node = checkNode();
  for (const check of [{ ...node, message: `${node.message}, kernel ${release()}` }, await checkZoneData()])
    onCheck(check);
  const home = mkdtempSync(join(tmpdir(), 'apple-events-self-test-'));
  try {
    copyProof(settings.home, home);
    for (const app of STORE_APPS) {
      const refusal = effectRefusal(settings.policy, app, 'write');
      if (refusal) onCheck({ name: app, status: 'unchecked', message: `Nothing is written while ${refusal}.` });
      else if (!test.signal.aborted) await testApp(confined(settings, test.name, home), app, { ...test, onCheck });
    }
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
  const wasTested = checks.some(({ name }) => /, (make|borrow) a /.test(name));
  const dialog = wasTested && !test.signal.aborted && (await checkDialog(settings.policy, test.signal));
  if (dialog) onCheck(dialog);
  const usesEventKit = STORE_APPS.some((app) => settings.policy.apps[app] && settings.stores[app].kind === 'eventkit');
  if (usesEventKit && !test.signal.aborted) onCheck(CLIENT_PERMISSION);
  if (test.signal.aborted) onCheck({ name: 'self-test', status: 'failed', message: 'It was stopped before its end.' });
  else if (!wasTested) onCheck({ name: 'self-test', status: 'failed', message: 'Nothing could be tested.' });
  return {
    product: `${PRODUCT.name} ${PRODUCT.version}`,
    ok: checks.every(({ status }) => status !== 'failed'),
    checks,
  };
}
