/** The helper as one store sees it: every request carries that store's policy. */
import { AppError } from '../../core/errors.ts';
import { currentWriteCall } from '../../core/gate/apply/write-call.ts';
import { withoutHidden } from '../../model/access.ts';
import type { Reminder } from '../../model/types.ts';
import { announceCreations } from './creations.ts';
import { setAlarmsAside } from './fields.ts';
import { failureError } from './helper/failures.ts';
import type { Helper } from './helper/helper.ts';
import {
  type Caller,
  type EventRef,
  type HelperEvent,
  isWrite,
  type Op,
  type Params,
  type Result,
} from './helper/protocol.ts';
import type { SeriesScans } from './write-call/scans.ts';
import { WriteSession } from './write-call/session.ts';

/** The helper's own fields of an event, which are no part of the model and hold nothing that a policy hides. */
const HELPER_FIELDS: string[] = ['key', 'isStale', 'movedFirst'] satisfies (keyof HelperEvent)[];

/** Failures that come before the helper begins a write, or that already say that its outcome is unknown. */
const BEFORE_ANY_WRITE = /^(helper_|permission_|host_|outcome_unknown)/;

/** The same caller with hidden fields, for snapshots and for writes that keep them. The allowlist still holds. */
function withAllFields({ entity, access }: Caller): Caller {
  return { entity, access: { ...access, details: true, people: true, forSnapshot: true } };
}

export class HelperClient {
  readonly #helper: Helper;
  readonly #caller: Caller;
  readonly #session: WriteSession;

  constructor(helper: Helper, caller: Caller, session = new WriteSession(helper, withAllFields(caller))) {
    this.#helper = helper;
    this.#caller = caller;
    this.#session = session;
  }

  async ask<Name extends Op>(op: Name, params: Params<Name>): Promise<Result<Name>> {
    const send = (): Promise<Result<Name>> => this.#helper.request(op, params, this.#caller);
    if (!currentWriteCall()) return send();
    if (!isWrite(op)) return this.#sessionReads[op]?.(params) ?? send();
    const created = announceCreations(op, params);
    const result = await this.#session.write(op, params);
    created?.(result);
    return this.#shownResults[op]?.(result) ?? result;
  }

  /** What the current write call knows of series, if one is running. */
  get scans(): SeriesScans | undefined {
    return currentWriteCall() && this.#session.scans;
  }

  /** The reads that a write call makes through its session. `near` picks among copies, which a session cannot. */
  readonly #sessionReads: { [Name in Op]?: (params: Params<Name>) => Promise<Result<Name>> | undefined } = {
    collections: () => this.#session.collections(),
    getReminders: ({ ids }) => this.#read<Reminder>(ids.map((id) => ({ id }))),
    getEvents: ({ refs }) => (refs.some(({ near }) => near !== undefined) ? undefined : this.#read<HelperEvent>(refs)),
    occurrences: async (query) => {
      const { plain, edited } = await this.#session.occurrences(query);
      return { plain, edited: edited.map(this.#shown) };
    },
  };

  /** A session sees all fields, so whatever it gives is cut down here to what this client may see. */
  readonly #shownResults: { [Name in Op]?: (result: Result<Name>) => Result<Name> } = {
    saveReminder: ({ reminder, completedCopy }) => ({
      reminder: this.#shown(reminder),
      completedCopy: completedCopy && this.#shown(completedCopy),
    }),
    saveEvent: (event) => this.#shown(event),
    saveNewReminders: (results) => results.map((each) => ('item' in each ? { item: this.#shown(each.item) } : each)),
    saveNewEvents: (results) => results.map((each) => ('item' in each ? { item: this.#shown(each.item) } : each)),
  };

  readonly #shown = <Item extends Reminder | HelperEvent>(whole: Item): Item => {
    const { access } = this.#caller;
    if (access.forSnapshot) return { ...whole };
    const handles = Object.entries(whole).filter(([name]) => HELPER_FIELDS.includes(name));
    return { ...withoutHidden(setAlarmsAside(whole).item, access), ...Object.fromEntries(handles) };
  };

  async #read<Item extends Reminder | HelperEvent>(refs: EventRef[]): Promise<Item[]> {
    return ((await this.#session.read(refs)) as Item[]).map(this.#shown);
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

  withAllFields(): HelperClient {
    return new HelperClient(this.#helper, withAllFields(this.#caller), this.#session);
  }

  close(): Promise<void> {
    return this.#helper.close();
  }
}
