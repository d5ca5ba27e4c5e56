import type { ResultRecord } from '../../core/results/envelope.ts';
import { originReader } from './content/headers.ts';
import { type Message, messageRecord, THREAD_PREFIX } from './messages.ts';
import type { MailScope } from './scope.ts';

/** Makes the records of a list, with what it takes to sort mail without reading it. */
export function rowRecords(scope: MailScope): (message: Message) => ResultRecord {
  const originOf = originReader(scope);
  return (message) => ({
    ...messageRecord(scope, message),
    threadId: message.thread > 0 ? THREAD_PREFIX + message.thread : undefined,
    isAnswered: message.isAnswered || undefined,
    isNewsletter: originOf(message) === 'newsletter' || undefined,
  });
}
