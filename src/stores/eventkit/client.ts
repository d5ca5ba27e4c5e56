/** The helper as one store sees it: every request carries that store's policy. */
import { AppError } from '../../core/errors.ts';
import type { Helper } from './helper/helper.ts';
import { type Caller, isWrite, type Op, type Params, type Result } from './helper/protocol.ts';

export class HelperClient {
  readonly #helper: Helper;
  readonly #caller: Caller;
  #writes = 0;

  constructor(helper: Helper, caller: Caller) {
    this.#helper = helper;
    this.#caller = caller;
  }

  async ask<Name extends Op>(op: Name, params: Params<Name>): Promise<Result<Name>> {
    const result = await this.#helper.request(op, params, this.#caller);
    if (isWrite(op)) this.#writes += 1;
    return result;
  }

  /** For snapshots, which see hidden fields. The allowlist still holds. */
  withAllFields(): HelperClient {
    const { entity, access } = this.#caller;
    return new HelperClient(this.#helper, {
      entity,
      access: { ...access, details: true, people: true, forSnapshot: true },
    });
  }

  /** For a change that takes several saves: once one has gone through, a failure no longer means "nothing changed". */
  async inSteps<Value>(work: (client: HelperClient) => Promise<Value>): Promise<Value> {
    const client = this.withAllFields();
    try {
      return await work(client);
    } catch (error) {
      if (client.#writes === 0 || !(error instanceof AppError) || error.code === 'outcome_unknown') throw error;
      throw new AppError(
        'outcome_unknown',
        `The change was not finished, and part of it may have been saved. ${error.message}`,
      );
    }
  }

  close(): Promise<void> {
    return this.#helper.close();
  }
}
