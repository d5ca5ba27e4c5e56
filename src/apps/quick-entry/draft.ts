/** A line of quick entry, from which the readers take their parts. What is left is the title. */
import { quote } from '../../core/errors.ts';

/** Stands in `Draft.text` for each character that has been taken. No argument of a command can hold it. */
export const TAKEN = '\0';

/** Quoted text is the title's, whatever it says. */
const QUOTED = /"[^"]+"|“[^”]+”|(?<=^| )'[^']+'(?= |$)/g;
export const WORD_START = `(?<=^|[ (,;，${TAKEN}])`;
export const WORD_END = `(?=$|[ ),;!?，${TAKEN}]|[.:](?: |$))`;
/** What was taken, with the punctuation that set it off. */
const GAP = new RegExp(`(?:[ ,;，]|(?<= )[-–—])*${TAKEN}(?:[${TAKEN} ,;:，]|[-–—](?= )|[.!](?= |$))*`, 'g');
const BRACKETED = new RegExp(`\\(${TAKEN}[${TAKEN} ,]*\\)`, 'g');

/** A part of the line, with the text on each side of it. */
export interface Piece {
  index: number;
  text: string;
  before: string;
  after: string;
  /** The pattern's named groups, in lower case. */
  groups: Record<string, string | undefined>;
}

/** A pattern that matches whole words only, so that nothing is found in "Friday's", "$4.15" or a link. */
export function words(source: string): RegExp {
  return new RegExp(`${WORD_START}(?:${source})${WORD_END}`, 'gi');
}

/** What joins the text around a gap: the end of a sentence stays, and Chinese and Japanese get no space. */
function joint(gap: string, index: number, line: string): string {
  const isInside = index > 0 && index + gap.length < line.length;
  if (!isInside) return '';
  return /[.!] $/.exec(gap)?.[0] ?? (gap.includes(' ') || /\w/.test(line.charAt(index - 1)) ? ' ' : '');
}

export class Draft {
  readonly #typed: string;
  /** The line as the readers see it. Its characters keep their places. */
  text: string;

  constructor(typed: string) {
    this.#typed = typed.trim().replace(/\s+/g, ' ');
    this.text = this.#typed.replace(QUOTED, (quoted) => '_'.repeat(quoted.length));
  }

  piece(index: number, length: number, groups: Piece['groups'] = {}): Piece {
    return {
      index,
      text: this.#typed.slice(index, index + length),
      before: this.text.slice(0, index),
      after: this.text.slice(index + length),
      groups: Object.fromEntries(Object.entries(groups).map(([name, value]) => [name, value?.toLowerCase()])),
    };
  }

  /** The piece with the text on each side that `lead` and `tail` match, and their groups. Neither need match. */
  widen(piece: Piece, lead: RegExp, tail?: RegExp): Piece {
    const [left, right] = [lead.exec(piece.before), tail?.exec(piece.after)];
    const [start, end] = [left?.[0].length ?? 0, right?.[0].length ?? 0];
    const groups = { ...piece.groups, ...left?.groups, ...right?.groups };
    return this.piece(piece.index - start, start + piece.text.length + end, groups);
  }

  find(pattern: RegExp): Piece[] {
    return [...this.text.matchAll(pattern)].map(({ index, 0: text, groups }) => this.piece(index, text.length, groups));
  }

  take(piece: Piece): Piece {
    const { index, text } = piece;
    this.text = this.text.slice(0, index) + TAKEN.repeat(text.length) + this.text.slice(index + text.length);
    return piece;
  }

  takeFirst(pattern: RegExp, isWanted: (piece: Piece) => boolean = () => true): Piece | undefined {
    const piece = this.find(pattern).find(isWanted);
    return piece && this.take(piece);
  }

  /** Puts a piece back in the title, where no other reader will find it. */
  keep({ index, text }: Piece): void {
    this.text = this.text.slice(0, index) + '_'.repeat(text.length) + this.text.slice(index + text.length);
  }

  /** The words that have been read since `text` was `earlier`. */
  readSince(earlier: string): string {
    return this.#typed
      .replace(/[^ ]/g, (character, index) => (this.text[index] === earlier[index] ? ' ' : character))
      .replace(/ +/g, ' ')
      .trim();
  }

  get title(): string {
    return this.#typed
      .replace(/./g, (character, index) => (this.text[index] === TAKEN ? TAKEN : character))
      .replace(BRACKETED, TAKEN)
      .replace(GAP, joint)
      .trim();
  }
}

/** Words about time that cannot be read with certainty. The message says why, as a sentence. */
export class UnreadSchedule extends Error {
  static uncertain(text: string): UnreadSchedule {
    return new UnreadSchedule(`${quote(text)} could be part of the title, or of a longer date.`);
  }
}
