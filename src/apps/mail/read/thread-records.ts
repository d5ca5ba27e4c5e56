/** The records of a thread, each without what the records before it have shown. */
import { type ResultRecord, withoutEmpty } from '../../../core/results/envelope.ts';
import { contentReader, type MessageContent } from '../content/files.ts';
import { getMessages, type Message } from '../envelope-index/messages.ts';
import type { MailScope } from '../envelope-index/scope.ts';
import { bareAddress } from '../inputs.ts';
import { type ShownMessage, shownMessage, withoutRepeats } from './quotations/cut.ts';

const EARLIER_MESSAGES_READ = 50;
const REPLY_PREFIXES = /^(?:(?:re|aw|sv|vs|antw|odp|res|r|rif|回复|答复)\s?[:：]\s*)+/i;

/** Gives a message's body without its quotations of earlier ones. `thread` has their ids in order. */
export function newTextReader(
  scope: MailScope,
  thread: number[],
): (message: Message, content: MessageContent) => Promise<string> {
  const contentOf = contentReader(scope);
  const shown = new Map<number, ShownMessage>();
  async function earlierThan(id: number): Promise<ShownMessage[]> {
    const ids = thread.slice(0, thread.indexOf(id)).slice(-EARLIER_MESSAGES_READ).reverse();
    const unread = ids.filter((each) => !shown.has(each));
    for (const message of getMessages(scope, unread))
      shown.set(message.id, shownMessage(message.from, (await contentOf(message)).body ?? ''));
    return ids.flatMap((each) => shown.get(each) ?? []);
  }
  return ({ id, from }, { body = '' }) => {
    shown.set(id, shownMessage(from, body));
    return withoutRepeats(body, () => earlierThan(id));
  };
}

function peopleIn({ from, to, cc, bcc }: ResultRecord): string {
  const people = [from, to, cc, bcc].flat().filter((each) => typeof each === 'string');
  return [...new Set(people.map((each) => bareAddress(each).toLowerCase()))].sort().join();
}

/**
 * Takes a page's records in order. The first stays whole. The others give their subject and recipients where the topic
 * or the people change, and their mailbox where it is not that of the sender's last message.
 */
export function repeatedFieldsRemover(): (record: ResultRecord) => ResultRecord {
  let previous: { topic: string; people: string; replyTo: string } | undefined;
  const places = new Map<unknown, string>();
  return (record) => {
    const topic = String(record.subject ?? '').replace(REPLY_PREFIXES, '');
    const [people, replyTo] = [peopleIn(record), String(record.replyTo)];
    const place = JSON.stringify([record.mailbox, record.alsoIn]);
    const repeated = [
      ...(previous ? ['threadId', 'link', 'listUnsubscribe'] : []),
      ...(previous?.topic === topic ? ['subject'] : []),
      ...(previous?.people === people ? ['to', 'cc', 'bcc'] : []),
      ...(previous?.replyTo === replyTo ? ['replyTo'] : []),
      ...(places.get(record.from) === place ? ['mailbox', 'alsoIn'] : []),
    ];
    previous = { topic, people, replyTo };
    places.set(record.from, place);
    return withoutEmpty({ ...record, ...Object.fromEntries(repeated.map((name) => [name, undefined])) });
  };
}
