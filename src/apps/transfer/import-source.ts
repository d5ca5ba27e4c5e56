/** An import of events takes calendar text, or the id of a mail whose invitation supplies it. */
import { invalidInput } from '../../core/errors.ts';
import type { Plan } from '../../core/gate/plan.ts';
import type { Context } from '../../core/tools/definition.ts';
import { planEventImport } from './import-events.ts';
import type { EventImportSource } from './inputs.ts';

export async function planImportFromSource([input]: EventImportSource[], context: Context): Promise<Plan> {
  const { ics, messageId, ...rest } = input ?? {};
  if (ics && messageId) throw invalidInput('messageId', 'cannot be given with ics. Give one of them.');
  const text = messageId ? await (await import('../mail/index.ts')).invitationIn(context, messageId) : ics;
  if (!text) throw invalidInput('ics', 'is required.');
  return planEventImport([{ ...rest, ics: text }], context);
}
