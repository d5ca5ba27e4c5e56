/** A note's body: its text, and the runs that style it. */
import { bytesAt, damaged, inflate, MAX_PIECES, ProtobufMessage, tooLarge } from './protobuf.ts';

export const STYLE = {
  title: 0,
  heading: 1,
  subheading: 2,
  monospaced: 4,
  bulleted: 100,
  dashed: 101,
  numbered: 102,
  checklist: 103,
} as const;

export interface StyledSpan {
  text: string;
  isBold: boolean;
  isItalic: boolean;
  isStruck: boolean;
  isHighlighted: boolean;
  link?: string;
  /** The identifier of the tag, table or file that stands here. */
  attachment?: string;
}

export interface Paragraph {
  /** Absent for body text. */
  style?: number;
  indent: number;
  isAligned: boolean;
  isTicked: boolean;
  isQuote: boolean;
  /** The number that a numbered list starts at, if this is its first item. */
  startNumber?: number;
  spans: StyledSpan[];
}

const TEXT = 2;
const RUNS = 5;

/** The note's text, in UTF-8. */
export function textBytes(inflated: Uint8Array): Uint8Array {
  return bytesAt(inflated, [2, 3, TEXT]);
}

function paragraphStyle(run: ProtobufMessage): Omit<Paragraph, 'spans'> {
  const style = run.message(2);
  return {
    style: style.number(1),
    indent: Math.max(0, style.number(4) ?? 0),
    isAligned: [1, 2, 3].includes(style.number(2) ?? 0),
    isTicked: style.message(5).number(2) === 1,
    isQuote: style.number(8) === 1,
    startNumber: style.number(7),
  };
}

function spanStyle(run: ProtobufMessage): Omit<StyledSpan, 'text'> {
  const weight = run.number(5);
  return {
    isBold: weight === 1 || weight === 3,
    isItalic: weight === 2 || weight === 3,
    isStruck: Boolean(run.number(7)),
    isHighlighted: Boolean(run.number(14)),
    link: run.text(9),
    attachment: run.message(12).text(1),
  };
}

/** Lengths count UTF-16 units, as a string does. Text that no run covers is kept, unstyled. */
function* runsOf(note: ProtobufMessage, text: string): Generator<[ProtobufMessage, string]> {
  let start = 0;
  for (const bytes of note.list(RUNS)) {
    const run = new ProtobufMessage(bytes);
    const piece = text.slice(start, start + Math.max(0, run.number(1) ?? 0));
    start += piece.length;
    yield [run, piece];
  }
  yield [new ProtobufMessage(), text.slice(start)];
}

/** `note` is the message of a body or of a table's cell. A paragraph takes its style from its first run. */
export function paragraphsOf(note: ProtobufMessage): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  let open: Paragraph | undefined;
  for (const [run, piece] of runsOf(note, note.text(TEXT) ?? '')) {
    const [block, style] = [paragraphStyle(run), spanStyle(run)];
    for (const [line] of piece.matchAll(/[^\n]+\n?|\n/g)) {
      if (!open) {
        // V8 is several times slower to add a field after a spread than before it.
        open = { spans: [], ...block };
        if (paragraphs.push(open) > MAX_PIECES) throw tooLarge();
      }
      const text = line.endsWith('\n') ? line.slice(0, -1) : line;
      if (text) open.spans.push({ text, ...style });
      if (text !== line) open = undefined;
    }
  }
  return paragraphs;
}

/** Throws `UnreadableNote`. */
export function decodeBody(data: Uint8Array): Paragraph[] {
  const note = new ProtobufMessage(inflate(data)).message(2).message(3);
  if (note.list(TEXT).length === 0) throw damaged();
  return paragraphsOf(note);
}
