/** New messages, as drafts or sent. */
import { invalidInput, quote } from '../../../core/errors.ts';
import { type Applied, onlyInput, type Plan, type Step } from '../../../core/gate/plan.ts';
import { withoutEmpty } from '../../../core/results/envelope.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { type MailScope, openMail, STORE } from '../envelope-index/scope.ts';
import type { DraftInput } from '../inputs.ts';
import { mailScript, unlessRefused } from '../scripting/runner.ts';
import type { Letter } from '../scripting/terms.js';
import { RECIPIENT_KINDS, savedDraft } from './saved-draft.ts';
import { outgoingTarget } from './states.ts';

const AS_QUOTATION =
  'Mail marks text written by a script as a quotation. It looks normal in Mail, but other mail apps may show it indented or after ">".';
const DRAFT_STAYS = 'A draft cannot be undone, as it may be edited afterwards. Delete it in Mail.';

function letterOf({ visible }: MailScope, { to = [], cc = [], bcc = [], ...rest }: DraftInput): Letter {
  const accountIds = [...new Set(visible.flatMap(({ accountId, isLocal }) => (isLocal ? [] : accountId)))];
  return { to: [...new Set(to)], cc: [...new Set(cc)], bcc: [...new Set(bcc)], ...rest, accountIds };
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
  const count = new Set(RECIPIENT_KINDS.flatMap((kind) => letter[kind])).size;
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
        created: [outgoingTarget(context, 'outgoing mail', letter)],
      };
    },
  });
}
