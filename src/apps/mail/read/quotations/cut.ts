/** Leaves out of a thread's message what it quotes from earlier ones. Text that is shown nowhere else always stays. */
import { fold } from '../../../../core/names.ts';
import { comparable, type Section, sectionsOf } from './sections.ts';

/** An earlier message of the thread. Its texts are in comparable form. */
export interface ShownMessage {
  senderWords: string[];
  whole: string;
  /** What its sender wrote. */
  own: string;
}

const OMITTED = '[…]';
/** A shorter text, such as "Yes", may be an answer typed into the quotation that only happens to occur earlier. */
const SHORTEST_DISTINCT = 20;
/** A banner or disclaimer that a server adds to every message is at least this long. */
const SHORTEST_NOTICE = 80;
/** A quotation between answers shows what they answer, so it is shortened only if it is longer than this. */
const LONGEST_CONTEXT = 400;
const MAX_SECTIONS = 300;

const joined = (lines: string[]): string => lines.map(comparable).join('');

/** Whole addresses, and the words of names. */
function wordsOf(sender: string): string[] {
  return fold(sender).match(/[\w.+-]+@[\w.-]+|\p{L}{2,}/gu) ?? [];
}

export function shownMessage(from: string, body: string): ShownMessage {
  const own = sectionsOf(body).flatMap(({ isQuoted, lines }) => (isQuoted ? [] : lines));
  return { senderWords: wordsOf(from), whole: joined(body.split('\n')), own: joined(own) };
}

/** The messages that a section can be quoting: "Approved" from Bob is not shown by "Approved" from Ann. */
function sourcesOf({ sender }: Section, earlier: ShownMessage[]): ShownMessage[] {
  if (sender === undefined) return earlier;
  const words = wordsOf(sender);
  const addresses = words.filter((word) => word.includes('@'));
  const byAddress = earlier.filter(({ senderWords }) => addresses.some((address) => senderWords.includes(address)));
  if (addresses.length > 0) return byAddress;
  return earlier.filter(({ senderWords }) => {
    const name = senderWords.filter((word) => !word.includes('@'));
    return name.length > 0 && name.every((word) => words.includes(word));
  });
}

/** `isLast` says that no quotation follows the section. */
function isShown(section: Section, isLast: boolean, earlier: ShownMessage[]): boolean {
  const text = joined(section.lines);
  const withHeader = joined(section.header) + text;
  if (earlier.some(({ whole }) => whole.includes(withHeader))) return true;
  // Lines that look like a header and introduce next to nothing may be the sender's own, as on a ticket.
  if (section.isGuessed ? text.length < SHORTEST_DISTINCT : isLast && !text) return false;
  return sourcesOf(section, earlier).some(({ whole }) => whole.includes(text));
}

/** The first and last of the lines that together are just this text. */
function linesHolding(text: string, lines: string[]): [number, number] | undefined {
  const start = text.length >= SHORTEST_DISTINCT ? lines.join('').indexOf(text) : -1;
  if (start < 0) return undefined;
  let length = 0;
  const ends = lines.map((line) => (length += line.length));
  const [first, last] = [start === 0 ? 0 : ends.lastIndexOf(start) + 1, ends.indexOf(start + text.length)];
  return last >= 0 && (first > 0 || start === 0) ? [first, last] : undefined;
}

function withoutNotices(lines: string[], earlier: ShownMessage[]): string[] {
  const paragraphs = lines.join('\n').split(/(?<=\n[> ]*)\n/);
  return paragraphs.filter((paragraph) => {
    const text = joined(paragraph.split('\n'));
    return text && (text.length < SHORTEST_NOTICE || !earlier.some(({ whole }) => whole.includes(text)));
  });
}

/**
 * Of a quotation that holds a whole earlier message, keeps what stands before and after it, such as a banner that is
 * new. A quotation with answers typed into it holds no whole message, and so stays as it is.
 */
function withoutWholeMessage(section: Section, earlier: ShownMessage[]): string[] {
  const { header, lines } = section;
  const texts = lines.map(comparable);
  for (const text of sourcesOf(section, earlier).flatMap(({ whole, own }) => [whole, own])) {
    const found = linesHolding(text, texts);
    if (!found) continue;
    const before = withoutNotices(lines.slice(0, found[0]), earlier);
    const after = withoutNotices(lines.slice(found[1] + 1), earlier);
    if (after.length > 0) return [...header, ...before, OMITTED, ...after];
    return before.length > 0 ? [...header, ...before] : [];
  }
  return [...header, ...lines];
}

/** The end of a quotation is what the next answer is about. */
function asContext({ header, lines }: Section): string[] {
  if (lines.join('').length <= LONGEST_CONTEXT) return [...header, ...lines];
  const last = lines.findLastIndex(comparable);
  const end = lines.slice(Math.max(last - 1, 0));
  return [...header, `> ${OMITTED}`, ...(end.join('').length <= LONGEST_CONTEXT ? end : lines.slice(last))];
}

/** `readEarlier` gives the thread's earlier messages, the nearest first. It is called only if the body quotes any. */
export async function withoutRepeats(body: string, readEarlier: () => Promise<ShownMessage[]>): Promise<string> {
  const sections = sectionsOf(body);
  const lastOwn = sections.findLastIndex(({ isQuoted, lines }) => !isQuoted && lines.some(Boolean));
  if (lastOwn < 0 || !sections.some(({ isQuoted }) => isQuoted)) return body;
  const earlier = await readEarlier();
  const firstOwn = sections.findIndex(({ isQuoted, lines }) => !isQuoted && lines.some(Boolean));
  // A reply on top may have a signature or a list's footer below its quotation, and that answers nothing.
  const isSignedBelow = firstOwn < lastOwn && /^\s*(--\s*\n|[-_=]{10})/.test(sections[lastOwn]?.lines.join('\n') ?? '');
  const lastAnswer = isSignedBelow
    ? sections.findLastIndex(({ isQuoted }, index) => !isQuoted && index < lastOwn)
    : lastOwn;
  const kept = sections.flatMap((section, index) => {
    const whole = [...section.header, ...section.lines];
    if (!section.isQuoted || index > MAX_SECTIONS) return whole;
    if (!isShown(section, !sections[index + 1]?.isQuoted, earlier))
      return index > lastAnswer ? withoutWholeMessage(section, earlier) : whole;
    return index > lastAnswer ? [] : asContext(section);
  });
  const text = kept.join('\n');
  return text === body ? body : text.replace(/(\n[> ]*)+$/, '');
}
