/** Asking a person for confirmation through the client, in the older protocol versions and the newer. */
import { randomUUID } from 'node:crypto';
import {
  type ClientCapabilities,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { AppError } from '../core/errors.ts';
import type { Question, Ticket } from '../core/gate/consent/consent.ts';
import type { Policy } from '../core/settings/policy.ts';
import { showsDialogs } from '../macos/dialog/availability.ts';

const TICKET_LIFE_MS = 10 * 60_000;
const FORM = 'confirm';

export function showsForms(capabilities: ClientCapabilities | undefined): boolean {
  const elicitation = capabilities?.elicitation;
  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
}

/** Whether a person can be asked at all: in the client's form, or else in a macOS dialog. */
export function canAsk(policy: Policy, capabilities: ClientCapabilities | undefined): boolean {
  return showsForms(capabilities) || showsDialogs(policy);
}

export function notConfirmed(): AppError {
  return new AppError(
    'not_confirmed',
    'The user did not confirm, so nothing was written. Do not try again unless they ask.',
  );
}

/** Tickets stay in this process; the client carries only a random name for one, which is good once. */
export class Forms {
  readonly #open = new Map<string, Ticket>();

  ask({ message, ticket }: Question): InputRequiredResult {
    const requestState = randomUUID();
    this.#open.set(requestState, ticket);
    setTimeout(() => this.#open.delete(requestState), TICKET_LIFE_MS).unref();
    // The field is required because one host accepts a form with no fields by itself.
    const form = inputRequired.elicit({
      message,
      requestedSchema: {
        type: 'object',
        properties: { confirm: { type: 'boolean', title: 'Allow this change', default: false } },
        required: ['confirm'],
      },
    });
    return inputRequired({ inputRequests: { [FORM]: form }, requestState });
  }

  /** The ticket that this request redeems, or nothing if it answers no form. */
  redeem({ mcpReq }: ServerContext): Ticket | undefined {
    const name = mcpReq.requestState<string>();
    if (name === undefined) return undefined;
    const ticket = this.#open.get(name);
    this.#open.delete(name);
    if (!ticket)
      throw new AppError('not_confirmed', 'That confirmation has expired or was already used. Nothing was written.');
    const answer = inputResponse(mcpReq.inputResponses, FORM);
    if (answer.kind === 'elicit' && answer.action === 'accept' && answer.content?.confirm === true) return ticket;
    throw notConfirmed();
  }
}
