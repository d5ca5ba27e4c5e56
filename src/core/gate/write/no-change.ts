/** A write that finds its items already as asked must not read as a success, nor fill history with empty changes. */
import type { Plan, Step } from '../plan.ts';

export const NOTHING_CHANGED = 'Nothing was changed.';

const ITEMS_NAMED = 3;

export function changesNothing({ steps, undoes }: Plan): boolean {
  return !undoes && steps.every((step) => step.changesNothing);
}

/** The same plan, in which a step that changes nothing needs no consent and leaves nothing in the journal. */
export function withIdleStepsNamed(plan: Plan, warn: (text: string) => void): Plan {
  const idle = plan.steps.filter((step) => step.changesNothing);
  if (idle.length === 0) return plan;
  const labels = idle.slice(0, ITEMS_NAMED).map(({ label }) => label);
  if (idle.length > ITEMS_NAMED) labels.push(`${idle.length - ITEMS_NAMED} more`);
  warn(`Already as asked, so not changed: ${labels.join('; ')}.`);
  const harmless: Partial<Step> = { touches: [], consent: undefined, irreversible: undefined, isFinal: undefined };
  return { ...plan, steps: plan.steps.map((step) => (step.changesNothing ? { ...step, ...harmless } : step)) };
}
