/** Replies and forwards, which are saved as drafts and never sent. */
import { AppError } from '../../core/errors.ts';
import { type Applied, onlyInput, type Plan } from '../../core/gate/plan.ts';
import { withoutEmpty } from '../../core/results/envelope.ts';
import { formatMoment } from '../../core/time/moment.ts';
import type { Context } from '../../core/tools/definition.ts';
import { outgoingPlan, savedDraft } from './compose.ts';
import { contentReader } from './content/files.ts';
import { bareAddress, type ForwardInput, type ReplyInput } from './inputs.ts';
import { getMessage, indexedDetails, type Message } from './messages.ts';
import { openMail } from './scope.ts';
import { mailScript, messageLabel, targetOf, unlessRefused } from './script.ts';

const QUOTED_LENGTH = 20_000;

function dateOf({ received }: Message): string | undefined {
  return received
    ? formatMoment(received * 1000)
        .slice(0, 16)
        .replace('T', ' at ')
    : undefined;
}

/** Writing in a reply replaces Mail's own quotation, so the original is quoted again as a read shows it. */
function quotationOf(original: Message, body = ''): string {
  if (!body) return '';
  const date = dateOf(original);
  const text = body.length > QUOTED_LENGTH ? `${body.slice(0, QUOTED_LENGTH).replace(/[\ud800-\udbff]$/, '')}…` : body;
  return `\n\n${date ? `On ${date}, ` : ''}${original.from} wrote:\n${text.replace(/^/gm, '> ')}`;
}

function forwardedText(original: Message, body = ''): string {
  const headers = withoutEmpty({ From: original.from, Date: dateOf(original), Subject: original.subject });
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}`);
  return ['', '', 'Begin forwarded message:', ...lines, '', body].join('\n');
}

/** Each address once, without those in `taken`. */
function distinct(people: string[], taken: string[] = []): string[] {
  const seen = new Set(taken.map((address) => address.toLowerCase()));
  return people
    .map(bareAddress)
    .filter((address) => !seen.has(address.toLowerCase()) && seen.add(address.toLowerCase()));
}

export async function planReply(inputs: ReplyInput[], context: Context): Promise<Plan> {
  const { id, body, cc = [], replyAll = false } = onlyInput(inputs);
  const scope = await openMail(context);
  const original = getMessage(scope, id);
  const content = await contentReader(scope)(original);
  // Mail chooses the recipients itself. The same rule is followed here, so that a preview can show them.
  const indexed = indexedDetails(scope, original);
  const isOwnMessage = scope.ownAddresses.includes(bareAddress(original.from).toLowerCase());
  const to = distinct(isOwnMessage ? (content.to ?? indexed.to) : (content.replyTo ?? [original.from]));
  const others = replyAll ? [...(content.to ?? indexed.to), ...(content.cc ?? indexed.cc)] : [];
  const own = others.length > 0 ? await mailScript(context).read('ownAddresses', {}) : [];
  const inReplyTo = { id, from: original.from, subject: original.subject };
  return outgoingPlan(context, {
    verb: 'create',
    label: `draft reply to ${messageLabel(original)}`,
    after: withoutEmpty({ inReplyTo, to, cc: distinct([...distinct(others, own), ...cc], to), body }),
    async apply(): Promise<Applied> {
      const target = targetOf(scope, original, original.mailbox);
      const request = { target, body, cc, quotation: quotationOf(original, content.body), replyToAll: replyAll };
      const { draft } = unlessRefused(await mailScript(context).write('reply', request));
      return savedDraft(context, draft, { cc });
    },
  });
}

export async function planForward(inputs: ForwardInput[], context: Context): Promise<Plan> {
  const { id, body = '', to = [], cc = [], bcc = [] } = onlyInput(inputs);
  const scope = await openMail(context);
  const original = getMessage(scope, id);
  const content = await contentReader(scope)(original);
  if (body && content.problem && !content.body) {
    throw new AppError(
      'unsupported',
      `With a body, a forward must write the original's text out again, and that of message ${original.id} cannot be read here. Forward it without body, and add the note in Mail.`,
    );
  }
  const { attachments } = indexedDetails(scope, original);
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
      return savedDraft(context, draft && { ...draft, hasBody }, { ...recipients, attachments });
    },
  });
}
