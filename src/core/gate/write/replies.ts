import type { Call } from '../input/validate.ts';
import type { Applied, Plan } from '../plan.ts';

/** The same plan, with steps that give their records as the tool's replies show them. */
export async function withFormattedReplies({ tool, detail }: Call, plan: Plan): Promise<Plan> {
  const format = await tool.loadReplyFormatter?.();
  if (!format) return plan;
  for (const step of plan.steps) {
    const apply = step.apply.bind(step);
    step.apply = async (...args): Promise<Applied> => {
      const applied = await apply(...args);
      const changed = step.verb === 'create' ? undefined : (applied.changed ?? []);
      return { ...applied, records: applied.records.map((record) => format(record, { detail, changed })) };
    };
  }
  return plan;
}
