import { type ResultRecord, withoutEmpty } from '../../core/results/envelope.ts';
import { type Content, contentReader } from './content/files.ts';
import { indexedDetails, type Message, messageRecord } from './messages.ts';
import { type MailScope, nameOf } from './scope.ts';

const PROBLEMS: Record<NonNullable<Content['problem']>, string> = {
  absent: 'has no body on this Mac. Open it in Mail to download it.',
  damaged: 'has a body that is damaged or too complex to read. Open it in Mail.',
  encrypted: 'is encrypted. Open it in Mail.',
  cut: 'is so large that only its start was read, and later text may be missing.',
};

/** The text before the quotation that ends a reply. */
function ownWords(body: string): string {
  const lines = body.split('\n');
  const last = lines.findLastIndex((line) => line !== '' && !line.startsWith('>'));
  return last < 0 ? body : lines.slice(0, last + 1).join('\n');
}

/** Makes records with recipients, attachment names and text. A file that cannot be read costs only its own text. */
export function fullRecords(scope: MailScope, { withQuotes = true } = {}): (message: Message) => Promise<ResultRecord> {
  const contentOf = contentReader(scope);
  return async (message) => {
    const { problem, body = '', attachments = [], ...headers } = await contentOf(message);
    if (problem) scope.context.warn(`Message ${message.id} ${PROBLEMS[problem]}`);
    const indexed = indexedDetails(scope, message);
    const text = withQuotes ? body : ownWords(body);
    const others = message.places.filter((place) => place !== message.mailbox && scope.visible.includes(place));
    return withoutEmpty({
      ...messageRecord(scope, message),
      hasAttachments: undefined,
      alsoIn: others.map((place) => nameOf(scope, place)),
      to: headers.to ?? indexed.to,
      cc: headers.cc ?? indexed.cc,
      bcc: headers.bcc ?? indexed.bcc,
      replyTo: headers.replyTo,
      attachments: problem ? [...new Set([...attachments, ...indexed.attachments])] : attachments,
      [text === body && problem !== 'cut' ? 'body' : 'bodyPreview']: text,
    });
  };
}
