import { differingFields } from '../../digest.ts';
import { byteBudget, jsonBytes, RECORD_BYTES } from '../../results/budget.ts';
import type { Reply, ResultRecord } from '../../results/envelope.ts';
import { shortened } from '../../results/split-record.ts';
import type { ReplyFormatter } from '../../tools/definition.ts';
import type { CallState } from '../call-state.ts';
import { consentNotice, missingConsent } from '../consent/consent.ts';
import type { Plan, Step } from '../plan.ts';

function fullPreview({ verb, before, after, effect }: Step): ResultRecord {
  const item = before ?? after;
  return { action: verb, id: before?.id, title: item?.title ?? item?.subject ?? item?.name, before, after, effect };
}

function briefPreview(step: Step): ResultRecord {
  const { before, after } = step;
  const names = before && after ? differingFields(before, after) : undefined;
  const side = (record: ResultRecord | undefined): ResultRecord | undefined =>
    record && shortened(names ? Object.fromEntries(names.map((name) => [name, record[name]])) : record);
  return { ...fullPreview(step), before: side(before), after: side(after) };
}

function formatted(step: Step, format: ReplyFormatter, detail: boolean): Step {
  const { before, after } = step;
  return {
    ...step,
    before: before && format(before, { detail, changed: [] }),
    after: after && format(after, { detail, changed: before && differingFields(before, after) }),
  };
}

/** The reply to `dryRun`: before and after for each item, cut to what differs when all of it would not fit. */
export async function preview({ call, context, wrap }: CallState, plan: Plan): Promise<Reply> {
  const kinds = missingConsent(plan, context.policy);
  if (kinds.length > 0) context.warn(consentNotice(kinds));
  for (const step of plan.steps) step.irreversible?.forEach(context.warn);
  const format = await call.tool.loadReplyFormatter?.();
  const steps = format ? plan.steps.map((step) => formatted(step, format, call.detail)) : plan.steps;
  let records = steps.map(fullPreview);
  if (jsonBytes(records) > RECORD_BYTES) {
    records = steps.map(briefPreview).filter(byteBudget());
    context.warn(
      `To fit, the preview shows only what differs, for ${records.length} of ${plan.steps.length} items. All were checked.`,
    );
  }
  return {
    summary: 'Previewed the change. Nothing was written.',
    envelope: wrap({ store: plan.store, records, total: plan.steps.length, dryRun: true }),
  };
}
