/** What a message's headers say of who sent it: a person, a mailing list or a machine. */
import type { Message } from '../envelope-index/messages.ts';
import type { MailScope } from '../envelope-index/scope.ts';
import { fileFinder, readStart } from './paths.ts';

export type Origin = 'person' | 'newsletter' | 'machine';

const HEADER_BYTES = 32 * 1024;
const MAX_REMEMBERED = 20_000;
const NEWSLETTER = /^(list-(id|unsubscribe):|precedence:\s*(bulk|list))/im;
const AUTOMATIC = /^auto-submitted:\s*auto/im;
const UNATTENDED_ADDRESS = /(no.?reply|do.?not.?reply|mailer-daemon)[^@\s]*@/i;

/** Cached, because headers never change and a list would otherwise open fifty files each time. */
const remembered = new WeakMap<MailScope['index'], Map<string, Origin>>();

export function originReader(scope: MailScope): (message: Message) => Origin {
  const pathsOf = fileFinder(scope);
  const known = remembered.get(scope.index) ?? new Map<string, Origin>();
  remembered.set(scope.index, known);
  if (known.size > MAX_REMEMBERED) known.clear();
  function headersOf(message: Message): string | undefined {
    for (const path of pathsOf(message)) {
      const text = readStart(path, HEADER_BYTES)?.bytes.toString('latin1');
      if (text) return text.split(/\n\r?\n/, 1)[0];
    }
    return undefined;
  }
  return (message) => {
    // Mail can give a row to another message.
    const key = `${message.id} ${message.identity} ${message.received}`;
    const earlier = known.get(key);
    if (earlier) return earlier;
    const headers = headersOf(message);
    const isMachine = AUTOMATIC.test(headers ?? '') || UNATTENDED_ADDRESS.test(message.from);
    const origin = NEWSLETTER.test(headers ?? '') ? 'newsletter' : isMachine ? 'machine' : 'person';
    if (headers) known.set(key, origin);
    return origin;
  };
}
