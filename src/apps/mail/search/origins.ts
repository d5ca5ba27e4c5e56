/** Narrowing a list by who wrote each message and by what came after it in its conversation. */
import { dayOf } from '../../../core/time/moment.ts';
import { type Origin, originReader } from '../content/headers.ts';
import type { MessageFilter } from '../envelope-index/conditions.ts';
import { getMessages } from '../envelope-index/messages.ts';
import { type Hit, type ListedMessage, listMessages } from '../envelope-index/query.ts';
import type { MailScope } from '../envelope-index/scope.ts';
import { wayOn } from '../text-index/coverage.ts';
import type { MailTextIndex } from '../text-index/text-index.ts';

export interface OriginFilter extends MessageFilter {
  /** True for newsletters alone, and false for none. */
  newsletters?: boolean;
}

/** How long one call may read the headers of messages that the index lacks. */
const HEADERS_MS = 3_000;

/** The first of each group of a list. A message that is in no conversation is in no group. */
export function firstInThread(messages: ListedMessage[], bySender = false): ListedMessage[] {
  const seen = new Set<string>();
  return messages.filter(({ thread, sender }) => {
    const key = `${thread} ${bySender ? sender : ''}`;
    return thread <= 0 || (!seen.has(key) && seen.add(key));
  });
}

export class Origins {
  readonly #scope: MailScope;
  readonly #index: MailTextIndex | undefined;
  readonly #read = new Map<number, Origin>();
  #deadline?: number;
  /** The newest message that was left out because there was no time to read its headers. */
  unjudged?: Hit;

  constructor(scope: MailScope, index: MailTextIndex | undefined) {
    this.#scope = scope;
    this.#index = index;
  }

  /** The origin, if no file need be read for it. */
  known(id: number): Origin | undefined {
    return this.#index?.held.get(id)?.origin ?? this.#read.get(id);
  }

  /** `judged` is the message that is left out if the origin of `id` cannot be told in time. */
  #of(id: number, judged: Hit): Origin | undefined {
    const known = this.known(id);
    if (known) return known;
    this.#deadline ??= Date.now() + HEADERS_MS;
    if (Date.now() > this.#deadline) {
      this.unjudged ??= judged;
      return undefined;
    }
    for (const message of getMessages(this.#scope, [id])) this.#read.set(id, originReader(this.#scope)(message));
    return this.#read.get(id);
  }

  #having(messages: ListedMessage[], ...origins: Origin[]): ListedMessage[] {
    return messages.filter((message) => origins.includes(this.#of(message.id, message) as Origin));
  }

  /** An out-of-office reply or a bounce is no answer. One that lies in Junk or Trash is. */
  #unanswered(sent: ListedMessage[], own: number[]): ListedMessage[] {
    const replies = new Map(sent.map(({ thread }): [number, Hit[]] => [thread, []]));
    const received = listMessages(this.#scope, { mailboxes: this.#scope.visible, exchange: { kind: 'received', own } });
    for (const message of received) if (message.thread > 0) replies.get(message.thread)?.push(message);
    const answers = (reply: Hit, message: Hit): boolean =>
      reply.received >= message.received && this.#of(reply.id, message) !== 'machine';
    return sent.filter((message) => !replies.get(message.thread)?.some((reply) => answers(reply, message)));
  }

  /** Those of the messages, which have passed the filter's SQL, that pass the rest of it. */
  narrow(messages: ListedMessage[], { newsletters, exchange }: OriginFilter): ListedMessage[] {
    const wanted: Origin[] = newsletters ? ['newsletter'] : ['person', 'machine'];
    const kept = newsletters === undefined ? messages : this.#having(messages, ...wanted);
    if (exchange?.kind === 'unanswered') return firstInThread(this.#having(kept, 'person'), true);
    if (exchange?.kind !== 'sent') return kept;
    return firstInThread(this.#having(this.#unanswered(kept, exchange.own), 'person', 'newsletter'));
  }

  warnIfCut(): void {
    const { context } = this.#scope;
    if (!this.unjudged) return;
    context.warn(
      `Only mail back to ${dayOf(this.unjudged.received * 1000)} could be judged in time, so total is a lower bound. ${wayOn(context, this.unjudged, this.#index !== undefined)}`,
    );
  }
}
