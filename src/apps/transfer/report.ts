import { quote } from '../../core/errors.ts';
import type { Context } from '../../core/tools/definition.ts';

const TITLES_NAMED = 3;

/** What a transfer could not keep. A result has room for few warnings, so each kind of loss is told once. */
export class ImportReport {
  readonly #titles = new Map<string, string[]>();

  /** `what` is a sentence without its full stop. */
  note(what: string, title: string): void {
    const titles = this.#titles.get(what) ?? [];
    titles.push(title);
    this.#titles.set(what, titles);
  }

  /** Items that were left out come first. */
  take(): string[] {
    const sentences = [...this.#titles].map(([what, titles]) => {
      const named = titles.slice(0, TITLES_NAMED).map((title) => quote(title.slice(0, 40)));
      const more = titles.length > TITLES_NAMED ? ` and ${titles.length - TITLES_NAMED} more` : '';
      return `${what}: ${named.join(', ')}${more}.`;
    });
    this.#titles.clear();
    return sentences.sort((a, b) => Number(b.startsWith('Left out')) - Number(a.startsWith('Left out')));
  }

  tell({ warn }: Context): void {
    for (const sentence of this.take()) warn(sentence);
  }
}
