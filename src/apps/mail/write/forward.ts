/** Forwards, which are saved as drafts and never sent. */
import { AppError, quote } from '../../../core/errors.ts';
import { type Applied, onlyInput, type Plan } from '../../../core/gate/plan.ts';
import { withoutEmpty } from '../../../core/results/envelope.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { attachmentNames, contentReader, MAX_FILE_BYTES } from '../content/files.ts';
import { indexedDetails, type Message } from '../envelope-index/messages.ts';
import { openMail } from '../envelope-index/scope.ts';
import type { ForwardInput } from '../inputs.ts';
import { mailScript, messageLabel, targetOf, unlessRefused } from '../scripting/runner.ts';
import { outgoingPlan } from './compose.ts';
import { dateOf, distinct, getOriginal } from './reply.ts';
import { savedDraft } from './saved-draft.ts';

const NAMES_SHOWN = 5;

function forwardedText(original: Message, body = ''): string {
  const headers = withoutEmpty({ From: original.from, Date: dateOf(original), Subject: original.subject });
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}`);
  return ['', '', 'Begin forwarded message:', ...lines, '', body].join('\n');
}

/** Writing in a forward replaces all that Mail had put in it, and the attachments are part of that. */
function bodyRefusal(input: ForwardInput, attachments: string[]): AppError {
  const loss =
    attachments.length > 0
      ? `its attachments (${attachments.slice(0, NAMES_SHOWN).map(quote).join(', ')})`
      : 'its text, which cannot be read whole here';
  const call = JSON.stringify({ action: 'forward', ...input, body: undefined });
  return new AppError(
    'unsupported',
    `With a body, a forward of message ${input.id} would lose ${loss}, so nothing was written. Forward it without body, and give the user the note to type into that draft in Mail: ${call}`,
  );
}

export async function planForward(inputs: ForwardInput[], context: Context): Promise<Plan> {
  const input = onlyInput(inputs);
  const { id, body = '', to = [], cc = [], bcc = [] } = input;
  const scope = await openMail(context);
  const original = getOriginal(scope, id);
  const content = await contentReader(scope, MAX_FILE_BYTES)(original);
  const inFile = attachmentNames(scope, original, content);
  const attachments = inFile.length > 0 ? inFile : indexedDetails(scope, original).attachments;
  if (body && (attachments.length > 0 || content.problem)) throw bodyRefusal(input, attachments);
  const recipients = { to: distinct(to), cc: distinct(cc), bcc: distinct(bcc) };
  const forwards = { id, from: original.from, subject: original.subject };
  return outgoingPlan(context, {
    verb: 'create',
    label: `draft forward of ${messageLabel(original)}`,
    after: withoutEmpty({ forwards, ...recipients, body, attachments }),
    async apply(): Promise<Applied> {
      const target = targetOf(scope, original, original.mailbox);
      const request = { target, ...recipients, body, quotation: forwardedText(original, content.body) };
      const { draft } = unlessRefused(await mailScript(context).write('forward', request));
      const hasBody = draft?.hasBody === true || (!body && !content.body);
      // An invitation's unnamed calendar part is another form of the body, which a forward need not have.
      const files = attachments.filter((name) => !name.startsWith('(text/'));
      return savedDraft(context, draft && { ...draft, hasBody }, { ...recipients, attachments: files });
    },
  });
}
