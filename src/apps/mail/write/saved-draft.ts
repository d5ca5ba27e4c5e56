/** Checks a draft as Mail stored it against what was asked for. */
import { AppError } from '../../../core/errors.ts';
import type { Applied } from '../../../core/gate/plan.ts';
import { withoutEmpty } from '../../../core/results/envelope.ts';
import type { Context } from '../../../core/tools/definition.ts';
import { pollUntil } from '../../../macos/poll.ts';
import { attachmentNames, contentReader, MAX_FILE_BYTES } from '../content/files.ts';
import { findMessage, indexedDetails } from '../envelope-index/messages.ts';
import { mailboxName, openMail } from '../envelope-index/scope.ts';
import type { Draft } from '../scripting/terms.js';
import { outgoingTarget } from './states.ts';

type Asked = Partial<Pick<Draft, 'to' | 'cc' | 'bcc'> & { attachments: string[] }>;

export const RECIPIENT_KINDS = ['to', 'cc', 'bcc'] as const;

/** Scripting can list no attachments for a message that has some, so they are read from the draft's file. */
async function storedAttachments(context: Context, id: number): Promise<string[] | undefined> {
  const seen = await openMail(context);
  // The draft is the caller's own, also when the allowlist hides Drafts.
  const scope = { ...seen, visible: [...seen.all.values()] };
  const draft = findMessage(scope, String(id));
  const content = draft && (await contentReader(scope, MAX_FILE_BYTES)(draft));
  if (!draft || !content?.files) return undefined;
  const [inFile, indexed] = [attachmentNames(scope, draft, content), indexedDetails(scope, draft).attachments];
  return inFile.length >= indexed.length ? inFile : indexed;
}

async function attachmentsOf(
  context: Context,
  { id }: Draft,
  { attachments = [] }: Asked,
): Promise<string[] | undefined> {
  if (attachments.length === 0) return [];
  const stored = await pollUntil(() => storedAttachments(context, id)).catch(() => undefined);
  if (!stored) context.warn("The draft's file could not be read, so check in Mail that it has the attachments.");
  return stored;
}

/** Gives a failure if the draft lacks something that was asked for. */
export async function savedDraft(context: Context, draft: Draft | undefined, asked: Asked): Promise<Applied> {
  if (!draft) {
    throw new AppError(
      'outcome_unknown',
      'Mail accepted the draft, but it has not appeared in Drafts. Look there before trying again.',
    );
  }
  const { id, hasBody, ...fields } = draft;
  const attachments = await attachmentsOf(context, draft, asked);
  const held = RECIPIENT_KINDS.flatMap((kind) => draft[kind]).map((address) => address.toLowerCase());
  const lost = [
    ...(hasBody ? [] : ['body']),
    ...RECIPIENT_KINDS.filter((kind) => asked[kind]?.some((address) => !held.includes(address.toLowerCase()))),
    ...(attachments && attachments.length < (asked.attachments?.length ?? 0) ? ['attachments'] : []),
  ];
  // The draft exists by now, so an index that cannot be read must not make the write look failed.
  const scope = await openMail(context).catch(() => undefined);
  const stored = scope && findMessage(scope, String(id));
  const place = stored && { id: String(id), mailbox: mailboxName(scope, stored.mailbox) };
  const message = `Mail saved a draft without its ${lost.join(' and ')}. Nothing was sent. Finish or delete that draft in Mail.`;
  return {
    records: [withoutEmpty({ ...place, ...fields, attachments })],
    created: [outgoingTarget(context, 'draft', draft)],
    failure: lost.length > 0 ? new AppError('not_saved', message) : undefined,
  };
}
