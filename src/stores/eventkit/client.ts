/** The helper as one store sees it: every request carries that store's policy. */
import { AppError } from '../../core/errors.ts';
import { storeWrite } from '../../core/gate/write-ahead.ts';
import { announceCreations } from './creations.ts';
import { failureError } from './helper/failures.ts';
import type { Helper } from './helper/helper.ts';
import { type Caller, isWrite, type Op, type Params, type Result } from './helper/protocol.ts';

/** Failures that come before the helper begins a write, or that already say that its outcome is unknown. */
const BEFORE_ANY_WRITE = /^(helper_|permission_|host_|outcome_unknown)/;

export class HelperClient {
  readonly #helper: Helper;
  readonly #caller: Caller;

  constructor(helper: Helper, caller: Caller) {
    this.#helper = helper;
    this.#caller = caller;
  }

  async ask<Name extends Op>(op: Name, params: Params<Name>): Promise<Result<Name>> {
    const send = (): Promise<Result<Name>> => this.#helper.request(op, params, this.#caller);
    if (!isWrite(op)) return send();
    const created = announceCreations(op, params);
    const result = await storeWrite(send);
    created?.(result);
    return result;
  }

  /** Creates items with one commit. Whether a commit that fails wrote some of them is not documented. */
  async createMany<Name extends 'saveNewEvents' | 'saveNewReminders', Item>(
    op: Name,
    params: Params<Name>,
    convert: (saved: Extract<Result<Name>[number], { item: unknown }>['item']) => Item,
  ): Promise<(Item | AppError)[]> {
    const results = await this.ask(op, params).catch((error) => {
      const mayHaveWritten = error instanceof AppError && !BEFORE_ANY_WRITE.test(error.code);
      throw mayHaveWritten
        ? new AppError('outcome_unknown', `Some of the items may have been saved. ${error.message}`)
        : error;
    });
    return results.map((result, index) =>
      'item' in result
        ? convert(result.item)
        : failureError(result.error, op, { patch: params.patches[index] }, this.#caller.entity),
    );
  }

  /** A client that sees hidden fields, for snapshots and writes that keep them. The allowlist still holds. */
  withAllFields(): HelperClient {
    const { entity, access } = this.#caller;
    return new HelperClient(this.#helper, {
      entity,
      access: { ...access, details: true, people: true, forSnapshot: true },
    });
  }

  close(): Promise<void> {
    return this.#helper.close();
  }
}
