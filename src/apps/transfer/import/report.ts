import { quote } from '../../../core/errors.ts';
import type { Context } from '../../../core/tools/definition.ts';

const TITLES_NAMED = 3;

export const ALREADY_THERE = 'Already there, so left as it is';
export const UNCHANGED = {
  same: ALREADY_THERE,
  older: 'Older than what was imported before, so nothing changed',
  unordered: `${ALREADY_THERE}. The file differs, but neither its SEQUENCE nor its time stamp is newer`,
};

/** What a transfer could not keep. A result has room for few warnings, so each kind of loss is told once. */
export class ImportReport {
  readonly #titles = new Map<string, Map<unknown, string>>();

  /** `what` is a sentence without its full stop. */
  note(what: string, title: string): void {
    this.noteOnce(what, Symbol(), title);
  }

  /** For a loss that each occurrence of one item may have. */
  noteOnce(what: string, item: unknown, title: string): void {
    this.#titles.set(what, (this.#titles.get(what) ?? new Map()).set(item, title));
  }

  /** Items that were left out come first, with any doubt about who sent them. */
  take(): string[] {
    const sentences = [...this.#titles].map(([what, byItem]) => {
      const titles = [...byItem.values()];
      const named = titles.slice(0, TITLES_NAMED).map((title) => quote(title.slice(0, 40)));
      const more = titles.length > TITLES_NAMED ? ` and ${titles.length - TITLES_NAMED} more` : '';
      if (titles.every((title) => title === '')) return `${what}.`;
      return `${what}: ${named.join(', ')}${more}.`;
    });
    this.#titles.clear();
    const isUrgent = (sentence: string): number => Number(/^(Left out|The mail)/.test(sentence));
    return sentences.sort((a, b) => isUrgent(b) - isUrgent(a));
  }

  tell({ warn }: Context): void {
    for (const sentence of this.take()) warn(sentence);
  }
}
