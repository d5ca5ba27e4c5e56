import type { ResultRecord } from '../../../core/results/envelope.ts';
import { type Origin, originReader } from '../content/headers.ts';
import { indexedDetails, type Message, messageRecord, THREAD_PREFIX } from '../envelope-index/messages.ts';
import { roleOf } from '../envelope-index/roles.ts';
import type { MailScope } from '../envelope-index/scope.ts';
import { bareAddress } from '../inputs.ts';

const RECIPIENTS_SHOWN = 3;

/** The user's own mail is told apart by whom it went to. */
function recipientsOfOwn(scope: MailScope, message: Message): string[] | undefined {
  const isSent = message.places.some((place) => roleOf(place) === 'sent' && scope.visible.includes(place));
  if (!isSent && !scope.ownAddresses.includes(bareAddress(message.from).toLowerCase())) return undefined;
  const { to } = indexedDetails(scope, message);
  const more = to.length > RECIPIENTS_SHOWN ? [`and ${to.length - RECIPIENTS_SHOWN} more`] : [];
  return to.length > 0 ? [...to.slice(0, RECIPIENTS_SHOWN), ...more] : undefined;
}

/** Makes the records of a list, with what it takes to sort mail without reading it. */
export function rowRecords(scope: MailScope): (message: Message, knownOrigin?: Origin) => ResultRecord {
  const originOf = originReader(scope);
  return (message, knownOrigin) => ({
    ...messageRecord(scope, message),
    to: recipientsOfOwn(scope, message),
    threadId: message.thread > 0 ? THREAD_PREFIX + message.thread : undefined,
    isAnswered: message.isAnswered || undefined,
    isNewsletter: (knownOrigin ?? originOf(message)) === 'newsletter' || undefined,
  });
}
