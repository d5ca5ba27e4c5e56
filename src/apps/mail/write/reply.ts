/** Replies, which are saved as drafts and never sent. */
import { AppError } from '../../../core/errors.ts';
import { type Applied, onlyInput, type Plan } from '../../../core/gate/plan.ts';
import { withoutEmpty } from '../../../core/results/envelope.ts';
import { formatMoment } from '../../../core/time/moment.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { contentReader } from '../content/files.ts';
import { ownAddressesIn } from '../envelope-index/addresses.ts';
import { hasFlag } from '../envelope-index/conditions.ts';
import { getMessage, indexedDetails, type Message } from '../envelope-index/messages.ts';
import { roleOf } from '../envelope-index/roles.ts';
import { type MailScope, openMail } from '../envelope-index/scope.ts';
import { bareAddress, type ReplyInput } from '../inputs.ts';
import { mailScript, messageLabel, targetOf, unlessRefused } from '../scripting/runner.ts';
import { outgoingPlan } from './compose.ts';
import { savedDraft } from './saved-draft.ts';

const QUOTED_LENGTH = 20_000;

/** The message to answer or forward. A draft is refused, because a reply to one hangs Mail. */
export function getOriginal(scope: MailScope, id: string): Message {
  const original = getMessage(scope, id);
  const isFlaggedDraft = scope.index.get(
    `SELECT 1 FROM messages m WHERE ROWID = ? AND ${hasFlag(scope.index, 'draft')}`,
    [original.id],
  );
  // Not every server flags its drafts.
  if (!isFlaggedDraft && !original.places.some((place) => roleOf(place) === 'drafts')) return original;
  throw new AppError(
    'unsupported',
    `Message ${original.id} is a draft, and Mail cannot reply to or forward one. Use the id of a message that was sent or received, which thread lists, or have the user edit the draft in Mail.`,
  );
}

export function dateOf({ received }: Message): string | undefined {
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

/** Each address once, without those in `taken`. */
export function distinct(people: string[], taken: string[] = []): string[] {
  const seen = new Set(taken.map((address) => address.toLowerCase()));
  return people
    .map(bareAddress)
    .filter((address) => !seen.has(address.toLowerCase()) && seen.add(address.toLowerCase()));
}

export async function planReply(inputs: ReplyInput[], context: Context): Promise<Plan> {
  const { id, body, cc = [], replyAll = false } = onlyInput(inputs);
  const scope = await openMail(context);
  const original = getOriginal(scope, id);
  const content = await contentReader(scope)(original);
  const indexed = indexedDetails(scope, original);
  const { to: sentTo = indexed.to, cc: copied = indexed.cc, replyTo } = content;
  // Sent mail shows the aliases that were used, and Mail knows those that were set up.
  const own = [...ownAddressesIn(scope), ...(await mailScript(context).read('ownAddresses', {}))];
  const areOwn = (people: string[]): boolean => distinct(people, own).length === 0;
  // A web form mails the user from their own address, with the visitor in Reply-To.
  const isFollowUp = areOwn([original.from]) && !(replyTo && areOwn(sentTo));
  // Mail chooses a reply's recipients itself. The same rule is followed here, so that a preview can show them.
  const to = distinct(isFollowUp ? sentTo : (replyTo ?? [original.from]));
  const others = replyAll ? [...sentTo, ...copied] : [];
  const inReplyTo = { id, from: original.from, subject: original.subject };
  return outgoingPlan(context, {
    verb: 'create',
    label: `draft reply to ${messageLabel(original)}`,
    after: withoutEmpty({ inReplyTo, to, cc: distinct([...distinct(others, own), ...cc], to), body }),
    async apply(): Promise<Applied> {
      const target = targetOf(scope, original, original.mailbox);
      // Mail may address a follow-up to its sender, so that one's recipients are set.
      const recipients = { to: isFollowUp ? to : undefined, cc };
      const request = {
        target,
        body,
        ...recipients,
        quotation: quotationOf(original, content.body),
        replyToAll: replyAll,
      };
      const { draft } = unlessRefused(await mailScript(context).write('reply', request));
      return savedDraft(context, draft, recipients);
    },
  });
}
