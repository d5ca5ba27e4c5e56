/** The resident helper: started on first use, asked one thing at a time, and replaced after any breakdown. */
import { serialQueue } from '../../../core/serial-queue.ts';
import { HelperConnection } from './connection.ts';
import { breakdownError, failureError } from './failures.ts';
import { type HelperOptions, helperProgram, verifyHash } from './program.ts';
import {
  type Caller,
  type Op,
  type Params,
  type PermissionReport,
  parseReply,
  type Reply,
  type Result,
  type WriteConditions,
} from './protocol.ts';
import { sealedProgram } from './sealed-copy.ts';

/** Half of a surrogate pair is no text to Swift, and would fail the whole request. */
function wellFormed(_name: string, value: unknown): unknown {
  return typeof value === 'string' ? value.replace(/\p{Surrogate}/gu, '\uFFFD') : value;
}

export class Helper {
  readonly #options: HelperOptions;
  #connection?: HelperConnection;
  readonly #inTurn = serialQueue();

  constructor(options: HelperOptions) {
    this.#options = options;
  }

  async request<Name extends Op>(op: Name, params: Params<Name>, caller?: Caller): Promise<Result<Name>> {
    return (await this.#inTurn(() => this.#exchange(op, params, caller))).result;
  }

  write<Name extends Op>(op: Name, params: Params<Name>, caller: Caller, on: WriteConditions): Promise<Reply<Name>> {
    return this.#inTurn(() => this.#exchange(op, params, caller, on));
  }

  /** Ends the process now, even in mid-request. A later request starts another. */
  async close(): Promise<void> {
    await this.#connection?.close();
  }

  async #program(): Promise<string> {
    const { grant, ...plain } = this.#options;
    const [report] = grant ? await permissionsOf(plain) : [];
    const sealed = grant && report && sealedProgram(grant, plain, report);
    return sealed ? verifyHash(sealed, plain) : helperProgram(plain);
  }

  async #connect(): Promise<HelperConnection> {
    if (!this.#connection?.isUsable) this.#connection = await HelperConnection.open(await this.#program());
    return this.#connection;
  }

  async #exchange<Name extends Op>(
    op: Name,
    params: Params<Name>,
    caller?: Caller,
    conditions?: WriteConditions,
  ): Promise<Reply<Name>> {
    const { timeoutMs } = this.#options;
    const line = JSON.stringify({ op, ...caller, params, ...conditions }, wellFormed);
    let answer = await (await this.#connect()).ask(line, timeoutMs);
    if ('breakdown' in answer && answer.breakdown === 'idle')
      answer = await (await this.#connect()).ask(line, timeoutMs);

    const reply = 'line' in answer ? parseReply(op, answer.line, caller?.entity) : undefined;
    if (!reply) {
      await this.close();
      throw breakdownError('breakdown' in answer ? answer.breakdown : 'rubbish', op, timeoutMs);
    }
    if ('result' in reply) return reply;
    // A process keeps the status that it first saw, so only a new one sees a change in System Settings.
    // Ending it would also take down a prompt that is still on the screen.
    const { permission } = reply.error;
    const error = failureError(reply.error, op, params, caller?.entity);
    if (permission ? permission.state !== 'unanswered' : error.code === 'permission_denied') await this.close();
    throw error;
  }
}

/** Reads the permissions without a prompt. A new helper is started, because a running one can hold an old answer. */
export function permissionsOf(options: HelperOptions): Promise<PermissionReport[]> {
  const helper = new Helper(options);
  return helper.request('status', undefined).finally(() => helper.close());
}

const helpers = new Map<string, Helper>();

/** Reminders and Calendar share one process. */
export function sharedHelper(options: HelperOptions): Helper {
  const key = JSON.stringify(options);
  const helper = helpers.get(key) ?? new Helper(options);
  helpers.set(key, helper);
  return helper;
}
