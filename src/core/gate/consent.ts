/** Which writes need a person's say, and what that person is shown. */
import { digest } from '../digest.ts';
import { AppError } from '../errors.ts';
import { CONSENT_KINDS, type ConsentKind, type Policy } from '../settings/policy.ts';
import type { Instant } from '../time/moment.ts';
import { LIMITS } from '../tools/arguments.ts';
import type { Plan } from './plan.ts';
import { type Call, forbidden } from './validate.ts';

/** What a person confirmed: this call and this plan. `now` and `seed` let the same plan be made again. */
export interface Ticket {
  digest: string;
  now: Instant;
  seed: string;
}

export interface Question {
  message: string;
  ticket: Ticket;
}

const ITEMS_NAMED = 50;

function describe(kinds: ConsentKind[]): string {
  return kinds.map((kind) => CONSENT_KINDS[kind]).join(', and ');
}

/** The kinds of consent that the plan needs and no flag has given. */
export function missingConsent({ steps }: Plan, policy: Policy): ConsentKind[] {
  const needed = [...new Set(steps.flatMap(({ consent }) => consent ?? []))];
  if (policy.isPrivate && needed.length > 0) throw forbidden(`A write that ${describe(needed)},`, 'private mode is on');
  return needed.filter((kind) => !policy.consented.includes(kind));
}

export function consentNotice(kinds: ConsentKind[]): string {
  return `This write ${describe(kinds)}, so it needs the user's consent: a confirmed form (at the command line, a yes at the terminal), or the flag --allow=${kinds.join(',')}.`;
}

export function cannotAsk(kinds: ConsentKind[]): AppError {
  const need =
    kinds.length > 0 ? consentNotice(kinds) : 'Every write needs a confirmed form (--require-write-confirmation).';
  return new AppError(
    'consent_required',
    `${need} There is no way to ask here, so nothing was written. Tell the user.`,
  );
}

export function planDigest(call: Call, { steps }: Plan): string {
  const planned = steps.map(({ verb, label, before, after, basis, disclosure, consent }) => [
    verb,
    label,
    before,
    after,
    basis,
    disclosure,
    consent,
  ]);
  return digest([call.tool.name, call.actionName, call.inputs, call.idempotencyKey, planned]);
}

/** Only a file to import can be longer than a note, and the form has named its items. */
function withoutFiles(_name: string, value: unknown): unknown {
  return typeof value === 'string' && value.length > LIMITS.note ? `(${value.length} characters)` : value;
}

export function questionText(name: string, args: unknown, { steps }: Plan, kinds: ConsentKind[]): string {
  const items = steps.slice(0, ITEMS_NAMED).map(({ verb, label }) => `- ${verb} ${label}`);
  if (steps.length > ITEMS_NAMED) items.push(`- and ${steps.length - ITEMS_NAMED} more`);
  return [
    kinds.length > 0 ? `Allow this change? It ${describe(kinds)}.` : 'Allow this change?',
    items.join('\n'),
    ...steps.flatMap(({ disclosure }) => disclosure ?? []),
    ...new Set(steps.flatMap(({ irreversible }) => irreversible ?? [])),
    JSON.stringify({ name, arguments: args }, withoutFiles, 2),
  ].join('\n\n');
}
