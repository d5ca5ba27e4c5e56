import { type ResultRecord, withoutEmpty } from '../../../core/results/envelope.ts';
import { isWinmail, WHAT_WINMAIL_IS } from '../content/attachments.ts';
import { attachmentNames, contentReader, type MessageContent } from '../content/files.ts';
import { withShortLinks } from '../content/links.ts';
import { indexedDetails, type Message } from '../envelope-index/messages.ts';
import { type MailScope, mailboxName } from '../envelope-index/scope.ts';
import { invitationOf } from './invitation.ts';
import { rowRecords } from './row-record.ts';
import { newTextReader, repeatedFieldsRemover } from './thread-records.ts';

const PROBLEMS: Record<NonNullable<MessageContent['problem']>, string> = {
  absent: 'has no body on this Mac. Open it in Mail to download it.',
  damaged: 'has a body that is damaged or too complex to read. Open it in Mail.',
  encrypted: 'is encrypted. Open it in Mail.',
  cut: 'is so large that only its start was read, and later text may be missing.',
};

/** Opens the message in Mail, from a reminder's URL or anywhere else on the Mac. */
function linkTo(messageId: string | undefined): string | undefined {
  const bare = messageId?.replace(/^\s*<|>\s*$/g, '').replace(/\p{Surrogate}/gu, '');
  return bare && `message://${encodeURIComponent(`<${bare}>`)}`;
}

function warningsOf({ problem, files = [], isRemote }: MessageContent): string[] {
  return [
    ...(problem ? [PROBLEMS[problem]] : []),
    ...(isRemote ? ['has no text, only pictures on the web, which are never loaded. Open it in Mail.'] : []),
    ...(files.some(isWinmail) ? [`has a winmail.dat. That ${WHAT_WINMAIL_IS}.`] : []),
  ];
}

/**
 * Makes records with recipients, attachment names and text. A file that cannot be read costs only its own text.
 * Given a `thread`'s ids in order, each record leaves out what earlier ones show.
 */
export function fullRecords(
  scope: MailScope,
  thread?: number[],
  shortensLinks = thread !== undefined,
): (message: Message) => Promise<ResultRecord> {
  const contentOf = contentReader(scope);
  const rowOf = rowRecords(scope);
  const newTextOf = thread && newTextReader(scope, thread);
  const withoutRepeatedFields = thread && repeatedFieldsRemover();
  return async (message) => {
    const content = await contentOf(message);
    const { problem, body = '' } = content;
    for (const warning of warningsOf(content)) scope.context.warn(`Message ${message.id} ${warning}`);
    const row = rowOf(message);
    const shown = (text: string | undefined): string | undefined => {
      const short = text && shortensLinks ? withShortLinks(text, row.isNewsletter === true) : text;
      if (short !== text)
        scope.context.warn('Long links were shortened to end in "…". read with detail gives them whole.');
      return short;
    };
    const indexed = indexedDetails(scope, message);
    const text = newTextOf ? await newTextOf(message, content) : body;
    const others = message.places.filter((place) => place !== message.mailbox && scope.visible.includes(place));
    const record = withoutEmpty({
      ...row,
      hasAttachments: undefined,
      // Within a thread, what follows shows the answer.
      isAnswered: thread && thread.at(-1) !== message.id ? undefined : row.isAnswered,
      alsoIn: others.map((place) => mailboxName(scope, place)),
      to: content.to ?? indexed.to,
      cc: content.cc ?? indexed.cc,
      bcc: content.bcc ?? indexed.bcc,
      replyTo: content.replyTo,
      link: linkTo(content.messageId),
      listUnsubscribe: content.listUnsubscribe,
      signature: content.isSigned ? 'present, not checked' : undefined,
      attachments: attachmentNames(scope, message, content),
      invitation: await invitationOf(content),
      [text === body && problem !== 'cut' ? 'body' : 'bodyPreview']: shown(text),
      attachedMessages: content.attachedMessages?.map((each) => ({ ...each, body: shown(each.body) })),
    });
    return withoutRepeatedFields ? withoutRepeatedFields(record) : record;
  };
}
