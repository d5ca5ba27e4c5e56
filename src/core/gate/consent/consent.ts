/** Which writes need a person's consent, and what that person is shown. */

import { digest } from '../../digest.ts';
import { AppError, quote } from '../../errors.ts';
import { CONSENT_KINDS, type ConsentKind, type Policy } from '../../settings/policy.ts';
import type { Instant } from '../../time/moment.ts';
import { LIMITS } from '../../tools/arguments.ts';
import { type Call, forbidden } from '../input/validate.ts';
import type { Plan, Step } from '../plan.ts';
import { changesInWords } from './changes-in-words.ts';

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

const ITEMS_IN_A_REFUSAL = 5;

function describeKinds(kinds: ConsentKind[]): string {
  return kinds.map((kind) => CONSENT_KINDS[kind]).join(', and ');
}

/** The kinds of consent that the plan needs and no flag has given. */
export function missingConsent({ steps }: Plan, policy: Policy): ConsentKind[] {
  const needed = [...new Set(steps.flatMap(({ consent }) => consent ?? []))];
  if (policy.isPrivate && needed.length > 0)
    throw forbidden(`A write that ${describeKinds(needed)},`, 'private mode is on');
  return needed.filter((kind) => !policy.consented.includes(kind));
}

export function consentNotice(kinds: ConsentKind[]): string {
  return `This write ${describeKinds(kinds)}, so it needs the user's consent: a confirmed form or dialog (at the command line, a yes at the terminal), or the flag --allow=${kinds.join(',')}.`;
}

function stepsNeeding({ steps }: Plan, kinds: ConsentKind[]): Step[] {
  return steps.filter(({ consent }) => consent?.some((kind) => kinds.includes(kind)));
}

export function cannotAsk(plan: Plan, kinds: ConsentKind[]): AppError {
  const need =
    kinds.length > 0
      ? consentNotice(kinds)
      : 'Every write needs a confirmed form or dialog (--require-write-confirmation).';
  const steps = stepsNeeding(plan, kinds);
  const named = steps.slice(0, ITEMS_IN_A_REFUSAL).map((step) => {
    const changes = step.verb === 'update' ? changesInWords(step, quote) : [];
    return `${step.verb} ${step.label}${changes.length > 0 ? ` (${changes.join('; ')})` : ''}`;
  });
  if (steps.length > named.length) named.push(`${steps.length - named.length} more`);
  const which = steps.length > 0 ? ` That is for: ${named.join('; ')}.` : '';
  const others = plan.steps.length - steps.length;
  const rest = steps.length > 0 && others > 0 ? ` The other ${others} can be sent in a call of their own.` : '';
  return new AppError(
    'consent_required',
    `${need}${which} There is no way to ask here, so nothing was written.${rest} Tell the user.`,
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

function listOf(steps: Step[], most: number): string {
  const items = steps.slice(0, most).map((step) => {
    const changes = step.disclosure ? [] : changesInWords(step, JSON.stringify);
    const effects = Object.entries(step.effect ?? {}).map(([name, text]) => `${name}: ${text}`);
    return [`- ${step.verb} ${step.label}`, ...[...changes, ...effects].map((change) => `    ${change}`)].join('\n');
  });
  return [...items, ...(steps.length > most ? [`- and ${steps.length - most} more`] : [])].join('\n');
}

/** Text is shown whole, since the person is agreeing to all of it. Only an import can have more steps than are listed. */
export function questionText(plan: Plan, kinds: ConsentKind[]): string {
  const { steps } = plan;
  const first = stepsNeeding(plan, kinds);
  const others = steps.filter((step) => !first.includes(step));
  return [
    kinds.length > 0 ? `Allow this change? It ${describeKinds(kinds)}.` : 'Allow this change?',
    listOf(first, LIMITS.items),
    first.length > 0 && others.length > 0 && 'Also in this change:',
    listOf(others, LIMITS.items),
    ...steps.flatMap(({ disclosure }) => disclosure ?? []),
    ...new Set(steps.flatMap(({ irreversible }) => irreversible ?? [])),
  ]
    .filter(Boolean)
    .join('\n\n');
}
