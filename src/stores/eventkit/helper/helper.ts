/** The resident helper: started on first use, asked one thing at a time, and replaced after any breakdown. */
import { HelperConnection } from './connection.ts';
import { breakdownError, failureError } from './failures.ts';
import { type HelperOptions, helperProgram } from './program.ts';
import { type Caller, type Op, type Params, parseReply, type Result } from './protocol.ts';

/** Half of a surrogate pair is no text to Swift, and would fail the whole request. */
function wellFormed(_name: string, value: unknown): unknown {
  return typeof value === 'string' ? value.replace(/\p{Surrogate}/gu, '\uFFFD') : value;
}

export class Helper {
  readonly #options: HelperOptions;
  #connection?: HelperConnection;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(options: HelperOptions) {
    this.#options = options;
  }

  request<Name extends Op>(op: Name, params: Params<Name>, caller?: Caller): Promise<Result<Name>> {
    const result = this.#queue.then(() => this.#exchange(op, params, caller));
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Ends the process now, even in mid-request. A later request starts another. */
  async close(): Promise<void> {
    await this.#connection?.close();
  }

  async #connect(): Promise<HelperConnection> {
    if (!this.#connection?.isUsable) this.#connection = await HelperConnection.open(await helperProgram(this.#options));
    return this.#connection;
  }

  async #exchange<Name extends Op>(op: Name, params: Params<Name>, caller?: Caller): Promise<Result<Name>> {
    const { timeoutMs } = this.#options;
    const line = JSON.stringify({ op, ...caller, params }, wellFormed);
    let answer = await (await this.#connect()).ask(line, timeoutMs);
    if ('breakdown' in answer && answer.breakdown === 'idle')
      answer = await (await this.#connect()).ask(line, timeoutMs);

    const reply = 'line' in answer ? parseReply(op, answer.line) : undefined;
    if (!reply) {
      await this.close();
      throw breakdownError('breakdown' in answer ? answer.breakdown : 'rubbish', op, timeoutMs);
    }
    if ('error' in reply) throw failureError(reply.error, op, params, caller?.entity);
    return reply.result;
  }
}

const helpers = new Map<string, Helper>();

/** Reminders and Calendar share one process. */
export function sharedHelper(options: HelperOptions): Helper {
  const key = JSON.stringify([options.helperPath, options.packageRoot, options.timeoutMs, options.binaryHash]);
  const helper = helpers.get(key) ?? new Helper(options);
  helpers.set(key, helper);
  return helper;
}
