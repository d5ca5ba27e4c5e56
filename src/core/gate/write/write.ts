/** The path of every write: plan, confirm, apply and record. The lock is not held while a person is being asked. */

import { digest } from '../../digest.ts';
import { AppError, invalidInput } from '../../errors.ts';
import { withBatchedSyncs } from '../../files.ts';
import { newChangeId } from '../../journal/change-id.ts';
import { occurrencesOverlap, type Ref } from '../../journal/entry.ts';
import { type Attempt, IdempotencyKeys } from '../../journal/idempotency.ts';
import { Journal } from '../../journal/journal.ts';
import type { Reply } from '../../results/envelope.ts';
import { shrinkToFit } from '../../results/split-record.ts';
import { HOUR } from '../../time/zone.ts';
import type { WriteAction } from '../../tools/definition.ts';
import { applyPlan, isOutcomeUnknown, itemOutcomes, type Outcomes, recordOrWarn } from '../apply/apply.ts';
import { withWriteWarnings } from '../apply/write-warnings.ts';
import type { CallState } from '../call-state.ts';
import { cannotAsk, missingConsent, planDigest, type Question, questionText } from '../consent/consent.ts';
import { warnOfIgnoredBlanks } from '../input/ignored-blanks.ts';
import { withStoreIds } from '../input/item-ids.ts';
import type { Plan } from '../plan.ts';
import { withLock } from './lock.ts';
import { changesNothing, NOTHING_CHANGED, withIdleStepsNamed } from './no-change.ts';
import { preview } from './preview.ts';
import { withFormattedReplies } from './replies.ts';
import { replay, replyToRemember } from './retry.ts';

let lastExpiry = -HOUR;

/** With history off this process has no journal, and leaves alone what others that share the folder keep. */
function expireOldRecords(journal: Journal | undefined, keys: IdempotencyKeys): void {
  if (performance.now() - lastExpiry < HOUR) return;
  lastExpiry = performance.now();
  journal?.expire();
  keys.expire();
}

/** Each step was planned from the item as it is now, so a second one on the same item would overwrite the first. */
function refuseOverlaps({ steps }: Plan): void {
  const seen = new Map<string, Ref['occurrence'][]>();
  for (const { recorder, ref } of steps.flatMap(({ touches }) => touches)) {
    const key = `${recorder.subject} ${ref.id}`;
    const others = seen.get(key) ?? [];
    if (others.some((other) => occurrencesOverlap(other, ref.occurrence))) {
      throw invalidInput(
        'items',
        `two items change the same ${recorder.subject}. Merge them into one. Nothing was written.`,
      );
    }
    seen.set(key, [...others, ref.occurrence]);
  }
}

async function makePlan({ call, context }: CallState, action: WriteAction): Promise<Plan> {
  const planner = await action.load();
  const planning = withStoreIds(call.inputs, call.tool.itemIds, context, (inputs) =>
    planner(inputs as never[], context),
  );
  const plan = await warnOfIgnoredBlanks(call, action, context, planning);
  // An undo of several changes plans each step from where the earlier ones leave the item.
  if (call.isBulk && !plan.undoes) refuseOverlaps(plan);
  return withFormattedReplies(call, withIdleStepsNamed(plan, context.warn));
}

function report(
  { call, context, wrap }: CallState,
  plan: Plan,
  { applied, failure }: Outcomes,
  changeId: string | undefined,
): Reply {
  const isInDoubt = failure !== undefined && isOutcomeUnknown(failure);
  const canUndo = isInDoubt && !plan.steps.some(({ isFinal }) => isFinal);
  const whereKept = canUndo
    ? ` Undo change ${changeId} to take back whatever was written.`
    : ` What was written is change ${changeId} in history.`;
  const undoHint = changeId && (applied.length > 0 || canUndo) ? whereKept : '';
  if (failure && plan.steps.length === 1) {
    throw undoHint ? new AppError(failure.code, failure.message + undoHint) : failure;
  }
  for (const step of plan.steps.slice(0, applied.length)) step.irreversible?.forEach(context.warn);
  const all = failure ? itemOutcomes(plan, applied, failure) : applied.flatMap(({ records }) => records);
  const { records, wasCut } = shrinkToFit(all);
  if (wasCut) context.warn('The records were shortened to fit. Read an item by id for all of it.');
  const changed = applied.some((each) => each.changed)
    ? [...new Set(applied.flatMap((each) => each.changed ?? []))]
    : undefined;
  const firstChange = plan.steps.findIndex((step) => !step.changesNothing);
  const stopped = `Stopped after ${applied.length} of ${plan.steps.length} items; each record's outcome says what became of it.`;
  return {
    summary: changesNothing(plan) ? NOTHING_CHANGED : (applied[firstChange]?.summary ?? call.action.done),
    isFinal: plan.steps.some(({ isFinal }) => isFinal),
    envelope: wrap({ store: plan.store, records, total: all.length, changeId, changed }),
    failure: failure && new AppError(failure.code, `${failure.message} ${stopped}${undoHint}`),
  };
}

function questionFor({ call, context, options, seed }: CallState, plan: Plan): Question | undefined {
  const kinds = missingConsent(plan, context.policy);
  if (options.ticket) {
    if (options.ticket.digest === planDigest(call, plan)) return undefined;
    throw new AppError(
      'conflict',
      'The call or its items changed while the form was open, so nothing was written. Read them again, then repeat the call.',
    );
  }
  if (changesNothing(plan) || (kinds.length === 0 && !context.policy.confirmEveryWrite)) return undefined;
  if (!options.canAsk) throw cannotAsk(plan, kinds);
  const ticket = { digest: planDigest(call, plan), now: context.now, seed };
  return { message: questionText(plan, kinds), ticket };
}

async function writeLocked(state: CallState, action: WriteAction): Promise<Reply | Question> {
  const { call, context, options } = state;
  const { home, policy } = context.settings;
  const journal = policy.historyDays > 0 ? new Journal(home, policy.historyDays) : undefined;
  const keys = new IdempotencyKeys(home);
  const key = call.idempotencyKey;
  const hashes = {
    call: key ? digest([call.tool.name, call.actionName, call.inputs, context.settings.stores]) : '',
    policy: key ? digest([policy.isPrivate, policy.apps]) : '',
  };
  const newest = journal?.open();
  expireOldRecords(journal, keys);
  const first = key ? keys.find(key) : undefined;
  if (first && !new Journal(home, 1).read(first.changeId)?.undoneBy) return replay(first, hashes);

  const plan = await makePlan(state, action);
  const question = questionFor(state, plan);
  if (question) return question;

  const attempt: Attempt = { at: Date.now(), changeId: newChangeId(newest), ...hashes };
  if (key) keys.save(key, attempt);
  let mayHaveWritten = false;
  try {
    const { changeId } = attempt;
    const recording = changesNothing(plan) ? undefined : journal;
    const outcomes = await withWriteWarnings(context.warn, () =>
      applyPlan(call, plan, {
        changeId,
        settings: context.settings,
        journal: recording,
        signal: options.signal,
        onProgress: options.onProgress,
        warn: context.warn,
      }),
    );
    mayHaveWritten =
      !changesNothing(plan) &&
      (outcomes.applied.length > 0 || (outcomes.failure !== undefined && isOutcomeUnknown(outcomes.failure)));
    const reply = report(state, plan, outcomes, recording && changeId);
    const warn = (text: string): void => {
      reply.envelope.warnings = [...(reply.envelope.warnings ?? []), text];
    };
    if (key && mayHaveWritten)
      recordOrWarn(warn, () => keys.save(key, { ...attempt, reply: replyToRemember(reply, journal !== undefined) }));
    return reply;
  } finally {
    if (key && !mayHaveWritten) keys.forget(key);
  }
}

export async function runWrite(state: CallState, action: WriteAction): Promise<Reply | Question> {
  if (state.call.dryRun) return preview(state, await makePlan(state, action));
  return withLock(state.context.settings.home, state.options.signal, () =>
    withBatchedSyncs(() => writeLocked(state, action)),
  );
}
