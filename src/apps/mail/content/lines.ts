/** Text as it is laid out in lines: white space collapsed as a browser does, and what its style means marked. */
import type { ComputedStyle } from './computed-style.ts';

type LineMarks = Pick<ComputedStyle, 'isStruck' | 'script'>;

const MAX_LINES = 50_000;
const RECENT = 600;
const UNMARKED: LineMarks = { isStruck: false };

/** Marks superscript and subscript, as in `10^2` and `10^(n+1)`. Ordinals and signs such as ® need no mark. */
function scripted(text: string, script: LineMarks['script'], next: string): string {
  if (!script || /^(st|nd|rd|th|[^\p{L}\p{N}]+)$/u.test(text)) return text;
  return /^(-?\d+|\p{L})$/u.test(text) && !/^[\p{L}\p{N}]/u.test(next) ? script + text : `${script}(${text})`;
}

export class Lines {
  readonly lines: string[] = [];
  quoteDepth = 0;
  /** The start of the text written since a caller last emptied this field, such as a link's text. */
  recent = '';
  /** A bullet or number, which waits for the first text of its item. */
  marker = '';
  #isAtStart = true;
  #line = '';
  /** The end of the line, for as long as its marks stay the same. */
  #run = '';
  #marks = UNMARKED;
  #lastHadText = false;

  write(text: string, marks = UNMARKED): void {
    if (!text) return;
    if (marks.isStruck !== this.#marks.isStruck || marks.script !== this.#marks.script) this.#endRun(text);
    this.#marks = marks;
    if (text.trim()) {
      this.#line += this.marker;
      this.marker = '';
      this.#isAtStart = false;
    }
    this.#run += text;
    if (this.recent.length < RECENT) this.recent += text;
  }

  break(): void {
    this.#endRun('');
    const line = this.#line
      .replace(/[ \t]+/g, ' ')
      .replace(/^ /, '')
      .replaceAll('\xa0', ' ');
    this.#push(line.trimEnd());
    this.#line = '';
    this.#isAtStart = true;
  }

  endBlock(isParagraph: boolean): void {
    if (!this.#isAtStart) this.break();
    this.#line = '';
    this.#run = '';
    if (isParagraph && this.quoteDepth === 0) this.break();
  }

  /** Takes lines that are laid out already. */
  append(lines: string[]): void {
    this.endBlock(false);
    for (const line of lines) {
      this.#push(line && this.marker + line);
      if (line) this.marker = '';
      if (this.recent.length < RECENT) this.recent += line;
    }
  }

  #push(line: string): void {
    if (this.lines.length > MAX_LINES) throw new RangeError('Too complex');
    // One empty line at a time is enough.
    if (line || this.#lastHadText) this.lines.push('> '.repeat(Math.min(this.quoteDepth, 10)) + line);
    this.#lastHadText = line !== '';
  }

  #endRun(next: string): void {
    const [run, { isStruck, script }] = [this.#run, this.#marks];
    const text = run.trim();
    const marked = text && scripted(text, script, run.endsWith(text) ? next : '');
    this.#line += text && (isStruck || script) ? run.replace(text, () => (isStruck ? `~~${marked}~~` : marked)) : run;
    this.#run = '';
  }
}
