/** A write that repeats an `idempotencyKey` gets the first call's reply. */
import { AppError } from '../../errors.ts';
import type { Attempt } from '../../journal/idempotency.ts';
import type { Reply } from '../../results/envelope.ts';

const ALREADY_USED = 'This idempotencyKey was already used, so nothing was written again. This is the first result.';
const STOPPED = 'The first call stopped part way.';

/** With history off, the remembered reply holds ids and no content. */
export function replyToRemember({ summary, envelope, failure }: Reply, keepsContent: boolean): Attempt['reply'] {
  const records = envelope.records.map(({ id, outcome }) => ({ id, outcome }));
  return {
    summary,
    envelope: keepsContent ? envelope : { ...envelope, records, warnings: undefined },
    failure: failure && { code: failure.code, message: keepsContent ? failure.message : STOPPED },
  };
}

export function replay(attempt: Attempt, current: Pick<Attempt, 'call' | 'policy'>): Reply {
  if (attempt.call !== current.call) {
    throw new AppError(
      'conflict',
      'This idempotencyKey was already used with other arguments. Use a new key for a new write.',
    );
  }
  if (!attempt.reply) {
    throw new AppError(
      'outcome_unknown',
      'The first call with this idempotencyKey never reported back, so it was not repeated. Read the item to see what happened, and use a new key if the write is still needed.',
    );
  }
  const { summary, envelope, failure } = attempt.reply;
  if (attempt.policy === current.policy) {
    return {
      summary,
      envelope: { ...envelope, warnings: [ALREADY_USED, ...(envelope.warnings ?? [])] },
      failure: failure && new AppError(failure.code, failure.message),
    };
  }
  // A result made under a wider policy may hold what this policy hides.
  const { provenance, now, weekday } = envelope;
  const warnings = [ALREADY_USED, 'Its records are withheld, because the settings have changed since.'];
  return {
    summary,
    envelope: { provenance, now, weekday, records: [], total: 0, warnings },
    failure: failure && new AppError(failure.code, STOPPED),
  };
}
