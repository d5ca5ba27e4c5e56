/** New messages, as drafts or sent. */
import { AppError, invalidInput, quote } from '../../core/errors.ts';
import { type Applied, type JournalTarget, onlyInput, type Plan, type Step } from '../../core/gate/plan.ts';
import { withoutEmpty } from '../../core/results/envelope.ts';
import { policyOf } from '../../core/settings/policy.ts';
import type { Context } from '../../core/tools/definition.ts';
import type { DraftInput } from './inputs.ts';
import { findMessage } from './messages.ts';
import { type MailScope, mailboxName, openMail, STORE } from './scope.ts';
import { mailScript, unlessRefused } from './script.ts';
import type { Draft, Letter } from './scripting/terms.js';
import { mailTarget, type OutgoingState } from './states.ts';

const AS_QUOTATION =
  'Mail marks text written by a script as a quotation. It looks normal in Mail, but other mail apps may show it indented or after ">".';
const DRAFT_STAYS = 'A draft cannot be undone, as it may be edited afterwards. Delete it in Mail.';
const KINDS = ['to', 'cc', 'bcc'] as const;

function letterOf({ visible }: MailScope, { to = [], cc = [], bcc = [], ...rest }: DraftInput): Letter {
  const accountIds = [...new Set(visible.flatMap(({ accountId, isLocal }) => (isLocal ? [] : accountId)))];
  return { to: [...new Set(to)], cc: [...new Set(cc)], bcc: [...new Set(bcc)], ...rest, accountIds };
}

function journalled(context: Context, kind: string, { subject, to }: Letter | Draft): JournalTarget[] {
  const { allowlist } = policyOf(context.policy, 'mail');
  const state: OutgoingState = { ref: { id: context.newToken() }, subject, to, allowlist };
  return [mailTarget(context, kind, () => state)];
}

type Asked = Partial<Pick<Draft, 'to' | 'cc' | 'bcc' | 'attachments'>>;

/** Reports a draft as Mail stored it, with a failure if that lacks something that was asked for. */
export async function savedDraft(context: Context, draft: Draft | undefined, asked: Asked): Promise<Applied> {
  if (!draft) {
    throw new AppError(
      'outcome_unknown',
      'Mail accepted the draft, but it has not appeared in Drafts. Look there before trying again.',
    );
  }
  const { id, hasBody, ...fields } = draft;
  const held = KINDS.flatMap((kind) => draft[kind]).map((address) => address.toLowerCase());
  const lost = [
    ...(hasBody ? [] : ['body']),
    ...KINDS.filter((kind) => asked[kind]?.some((address) => !held.includes(address.toLowerCase()))),
    ...(draft.attachments.length < (asked.attachments?.length ?? 0) ? ['attachments'] : []),
  ];
  // The draft exists by now, so an index that cannot be read must not make the write look failed.
  const scope = await openMail(context).catch(() => undefined);
  const stored = scope && findMessage(scope, String(id));
  const place = stored && { id: String(id), mailbox: mailboxName(scope, stored.mailbox) };
  const message = `Mail saved a draft without its ${lost.join(' and ')}. Nothing was sent. Finish or delete that draft in Mail.`;
  return {
    records: [withoutEmpty({ ...place, ...fields })],
    created: journalled(context, 'draft', draft),
    failure: lost.length > 0 ? new AppError('not_saved', message) : undefined,
  };
}

export function outgoingPlan(context: Context, step: Omit<Step, 'touches'>): Plan {
  context.warn(AS_QUOTATION);
  return { store: STORE, steps: [{ irreversible: [DRAFT_STAYS], ...step, isFinal: true, touches: [] }] };
}

export async function planDraft(inputs: DraftInput[], context: Context): Promise<Plan> {
  const letter = letterOf(await openMail(context), onlyInput(inputs));
  return outgoingPlan(context, {
    verb: 'create',
    label: `draft ${quote(letter.subject)}`,
    after: withoutEmpty({ ...letter, accountIds: undefined }),
    async apply(): Promise<Applied> {
      const { draft } = unlessRefused(await mailScript(context).write('draft', letter));
      return savedDraft(context, draft, letter);
    },
  });
}

/** The message as the user confirms it. Headers come first and hold no line break, so no text can pass for one. */
function disclosureOf({ from, to, cc, bcc, subject, body }: Letter): string {
  const headers = { From: from ?? "Mail's default account", To: to, Cc: cc, Bcc: bcc, Subject: subject };
  const lines = Object.entries(withoutEmpty(headers)).map(([name, value]) => `${name}: ${[value].flat().join(', ')}`);
  return [...lines, '', body].join('\n');
}

export async function planSend(inputs: DraftInput[], context: Context): Promise<Plan> {
  const letter = letterOf(await openMail(context), onlyInput(inputs));
  const count = new Set(KINDS.flatMap((kind) => letter[kind])).size;
  if (count === 0) throw invalidInput('to', 'is required to send.');
  const after = withoutEmpty({ ...letter, accountIds: undefined });
  return outgoingPlan(context, {
    verb: 'send',
    label: `message ${quote(letter.subject)} to ${count} recipient(s)`,
    after,
    disclosure: disclosureOf(letter),
    consent: ['mail'],
    irreversible: ['Mail that has been sent cannot be taken back.'],
    async apply(): Promise<Applied> {
      unlessRefused(await mailScript(context).write('send', letter));
      return {
        records: [{ ...after, body: undefined, status: 'queued' }],
        created: journalled(context, 'outgoing mail', letter),
      };
    },
  });
}
