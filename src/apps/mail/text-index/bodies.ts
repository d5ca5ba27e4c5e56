/** Adding messages' own text to the index. */
import { setImmediate } from 'node:timers/promises';
import { mayHoldText } from '../content/attachment-text.ts';
import { contentReader, type MessageContent, searchableText } from '../content/files.ts';
import { originReader } from '../content/headers.ts';
import type { MessageFilter } from '../envelope-index/conditions.ts';
import { getMessages, indexedDetails, type Message } from '../envelope-index/messages.ts';
import { listMessages } from '../envelope-index/query.ts';
import type { MailScope } from '../envelope-index/scope.ts';
import { bareAddress } from '../inputs.ts';
import type { Entry } from './index-file.ts';
import { fileStamper } from './stamps.ts';
import type { MailTextIndex } from './text-index.ts';
import type { Part } from './text-store.ts';

const MAX_BATCH = 2_000;
const MAX_CHARACTERS_A_COMMIT = 2_000_000;
/** The fewest messages in a batch, however slow they are to read, so that a small mailbox is always searched whole. */
const MIN_BATCH = 25;
const LOOKED_UP_TOGETHER = 100;

/** What a search sees of a message. The user's own address is left out, since it would match all their mail. */
export function ownPart(scope: MailScope, message: Message, content: MessageContent): Part {
  const { to, cc, bcc } = indexedDetails(scope, message);
  const others = [...to, ...cc, ...bcc].filter((each) => !scope.ownAddresses.includes(bareAddress(each).toLowerCase()));
  const body = [searchableText(scope, message, content), ...others].join('\n');
  return { subject: message.subject, sender: message.from, body };
}

/** Adds one batch of the pending messages that pass the filter, newest first. False if there are none. */
export async function indexBodies(
  scope: MailScope,
  index: MailTextIndex,
  filter: MessageFilter,
  deadline: number,
): Promise<boolean> {
  const ids = listMessages(scope, filter, index.pending)
    .slice(0, MAX_BATCH)
    .map(({ id }) => id);
  const [contentOf, originOf, stampOf] = [contentReader(scope), originReader(scope), fileStamper(scope)];
  let batch: [Entry, Part][] = [];
  let messages = new Map<number, Message>();
  let [done, characters] = [0, 0];
  for (const id of ids) {
    if (done >= MIN_BATCH && Date.now() > deadline) break;
    if (done % LOOKED_UP_TOGETHER === 0)
      messages = new Map(getMessages(scope, ids.slice(done, done + LOOKED_UP_TOGETHER)).map((each) => [each.id, each]));
    done++;
    const message = messages.get(id);
    if (!message) {
      index.pending.delete(id);
      continue;
    }
    // The stamp is taken first, so that a change during the read shows later.
    const fileStamp = stampOf(message);
    const content = await contentOf(message);
    const part = ownPart(scope, message, content);
    const isCut = content.problem === 'cut';
    const entry: Entry = {
      id,
      rowStamp: index.allowed.get(id) ?? 0,
      fileStamp,
      origin: originOf(message),
      // A file that was cut has still given its text, which comes before its attachments.
      isUnreadable: content.problem !== undefined && !(isCut && content.body),
      attachments: isCut || content.files?.some(mayHoldText) ? 'queued' : 'none',
    };
    batch.push([entry, part]);
    characters += part.body.length;
    if (characters > MAX_CHARACTERS_A_COMMIT) {
      index.add(batch);
      [batch, characters] = [[], 0];
    }
    await setImmediate();
  }
  index.add(batch);
  return done > 0;
}
