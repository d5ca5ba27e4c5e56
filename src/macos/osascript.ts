/** Runs our fixed scripts. A request travels as JSON on stdin, so no data is ever script text or shows in `ps`. */

import { AppError } from '../core/errors.ts';
import { type SerialQueue, serialQueue } from '../core/serial-queue.ts';
import type { Failure, Operations, Script } from './jxa/script.js';
import { type RunResult, run } from './process.ts';
import { needsMac, systemProgram } from './system-program.ts';

type ScriptedApp = 'Calendar' | 'Reminders' | 'Notes' | 'Mail' | 'Contacts';

type Perform<Offered extends Operations> = <Name extends keyof Offered & string>(
  operation: Name,
  request: Parameters<Offered[Name]>[0],
) => Promise<ReturnType<Offered[Name]>>;

export interface ScriptRunner<Offered extends Operations> {
  /** A read is tried once more if the app quit while it ran. */
  read: Perform<Offered>;
  /** A write is retried only if the app was closed and nothing changed: a sent event cannot be taken back. */
  write: Perform<Offered>;
}

interface ScriptCall {
  text: string;
  operation: string;
  request: unknown;
  timeoutMs: number;
  signal?: AbortSignal;
}

interface Job extends ScriptCall {
  app: ScriptedApp;
  isWrite: boolean;
}

type ScriptReply = { result?: unknown; failure?: Failure };

const BUNDLE_IDS: Record<ScriptedApp, string> = {
  Calendar: 'com.apple.iCal',
  Reminders: 'com.apple.reminders',
  Notes: 'com.apple.Notes',
  Mail: 'com.apple.mail',
  Contacts: 'com.apple.AddressBook',
};

const DENIED = [-1743, -1744];
const NO_SUCH_ITEM = [-1728, -1719];
const NOT_RUNNING = -600;
const QUIT = [NOT_RUNNING, -609];
const EVENT_TIMED_OUT = -1712;

/** An app handles one event at a time, and a script that waited for another would use up its own deadline. */
const queues: Partial<Record<ScriptedApp, SerialQueue>> = {};

function unknownOutcome(app: ScriptedApp, cause: string): AppError {
  return new AppError(
    'outcome_unknown',
    `${cause}, so the change may or may not have been made. It was not tried again. Look in ${app} before repeating it.`,
  );
}

function failureError({ app, isWrite }: Job, { number, mayHaveChanged }: Failure): AppError {
  if (DENIED.includes(number)) {
    return new AppError(
      'permission_denied',
      `macOS does not let this app control ${app} (error ${number}). In System Settings > Privacy & Security > Automation, turn on ${app} under the app that runs this server. If it is not listed there, run the same command once from a terminal.`,
    );
  }
  const cause = `${app} failed with error ${number}`;
  if (mayHaveChanged) return unknownOutcome(app, cause);
  const said = isWrite ? `${cause}, and nothing was changed` : cause;
  if (NO_SUCH_ITEM.includes(number))
    return new AppError('not_found', `${said}: it has no such item. Read again to get a current id.`);
  if (number === EVENT_TIMED_OUT)
    return new AppError('timeout', `${said}: it is busy. Close any dialog in ${app}, let it sync, and try again.`);
  if (QUIT.includes(number)) return new AppError('store_error', `${said}: it is not running. Open it, and try again.`);
  return new AppError('store_error', `${said}. Quit and reopen it, and report this if it happens again.`);
}

/** `reply` is absent if the script did not get as far as giving one. */
export async function runScript(call: ScriptCall): Promise<RunResult & { reply?: ScriptReply }> {
  const { text, operation, request, timeoutMs, signal } = call;
  // The script ends itself a little after our deadline, in case this process is killed first.
  const seconds = Math.ceil(timeoutMs / 1000) + 1;
  const input = JSON.stringify({ operation, request, seconds });
  const args = ['-l', 'JavaScript', '-e', text];
  const result = await run(systemProgram('osascript'), args, { input, timeoutMs, signal });
  const hasReply = result.exitCode === 0 && /^\{.*\}\n$/s.test(result.stdout);
  return { ...result, reply: hasReply ? JSON.parse(result.stdout) : undefined };
}

async function runOnce(job: Job): Promise<ScriptReply> {
  const { app, timeoutMs, isWrite } = job;
  const { ending, exitCode, reply } = await runScript(job);
  if (ending === 'unstarted') throw needsMac(`Scripting ${app}`);
  if (reply) return reply;
  const cause =
    ending === 'timedOut'
      ? `${app} did not answer within ${timeoutMs} ms (EVENTKIT_CLI_TIMEOUT_MS)`
      : `osascript ended without an answer from ${app} (${exitCode === undefined ? 'killed' : `status ${exitCode}`})`;
  if (isWrite) throw unknownOutcome(app, cause);
  throw ending === 'timedOut'
    ? new AppError('timeout', `${cause}. Answer any macOS prompt or dialog in ${app}, and try again.`)
    : new AppError('store_error', `${cause}. Try again, and report this if it happens again.`);
}

async function perform(job: Job): Promise<unknown> {
  let answer = await runOnce(job);
  const { number = 0, mayHaveChanged } = answer.failure ?? {};
  const isClosed = number === NOT_RUNNING && !mayHaveChanged;
  // Some apps are not started by an event. These flags start one hidden, and in the background.
  if (isClosed) await run(systemProgram('open'), ['-gj', '-b', BUNDLE_IDS[job.app]], { timeoutMs: job.timeoutMs });
  if (isClosed || (!job.isWrite && QUIT.includes(number))) answer = await runOnce(job);
  if (answer.failure) throw failureError(job, answer.failure);
  return answer.result;
}

/** `script` is the default import of a `*.jxa.js` file. Pass `settings.helper` for the deadline. */
export function scriptRunner<Offered extends Operations>(
  app: ScriptedApp,
  script: Script<Offered>,
  { timeoutMs }: { timeoutMs: number },
): ScriptRunner<Offered> {
  const performer = (isWrite: boolean): Perform<Offered> =>
    ((operation, request) => {
      const job = { app, text: String(script), operation, request, timeoutMs, isWrite };
      queues[app] ??= serialQueue();
      return queues[app](() => perform(job));
    }) as Perform<Offered>;
  return { read: performer(false), write: performer(true) };
}
