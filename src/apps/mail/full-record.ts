import { type ResultRecord, withoutEmpty } from '../../core/results/envelope.ts';
import { contentReader, type MessageContent } from './content/files.ts';
import { invitationOf } from './invitation.ts';
import { getMessages, indexedDetails, type Message } from './messages.ts';
import { withoutKnownQuotation, withoutQuoteMarks } from './quotations.ts';
import { rowRecords } from './row-record.ts';
import { type MailScope, mailboxName } from './scope.ts';

const EARLIER_MESSAGES_READ = 50;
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

/** Tells whether a message earlier in the thread holds a text. Their files are read as needed, the nearest first. */
function earlierTexts(scope: MailScope, thread: number[]): (id: number, text: string) => Promise<boolean> {
  const contentOf = contentReader(scope);
  const texts = new Map<number, string>();
  return async (id, text) => {
    for (const earlier of thread.slice(0, thread.indexOf(id)).slice(-EARLIER_MESSAGES_READ).reverse()) {
      if (!texts.has(earlier)) {
        const [message] = getMessages(scope, [earlier]);
        texts.set(earlier, withoutQuoteMarks((message && (await contentOf(message)).body) ?? ''));
      }
      if (texts.get(earlier)?.includes(text)) return true;
    }
    return false;
  };
}

/**
 * Makes records with recipients, attachment names and text. A file that cannot be read costs only its own text.
 * Given a `thread`'s ids in order, it leaves out closing quotations of earlier messages.
 */
export function fullRecords(scope: MailScope, thread?: number[]): (message: Message) => Promise<ResultRecord> {
  const contentOf = contentReader(scope);
  const rowOf = rowRecords(scope);
  const isEarlier = thread && earlierTexts(scope, thread);
  return async (message) => {
    const content = await contentOf(message);
    const { problem, body = '', files = [] } = content;
    if (problem) scope.context.warn(`Message ${message.id} ${PROBLEMS[problem]}`);
    const indexed = indexedDetails(scope, message);
    const text = isEarlier ? await withoutKnownQuotation(body, (quoted) => isEarlier(message.id, quoted)) : body;
    const others = message.places.filter((place) => place !== message.mailbox && scope.visible.includes(place));
    return withoutEmpty({
      ...rowOf(message),
      hasAttachments: undefined,
      alsoIn: others.map((place) => mailboxName(scope, place)),
      to: content.to ?? indexed.to,
      cc: content.cc ?? indexed.cc,
      bcc: content.bcc ?? indexed.bcc,
      replyTo: content.replyTo,
      link: linkTo(content.messageId),
      attachments: [...new Set([...files.map(({ name }) => name), ...(problem ? indexed.attachments : [])])],
      invitation: await invitationOf(content),
      [text === body && problem !== 'cut' ? 'body' : 'bodyPreview']: text,
      attachedMessages: content.attachedMessages,
    });
  };
}
