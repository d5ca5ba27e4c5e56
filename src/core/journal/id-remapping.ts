import type { Moment } from '../time/moment.ts';
import type { Journal, RecordedMove } from './journal.ts';

/** Where things are now, after the moves and undos that gave them new ids. */
export class IdRemapping {
  readonly #moves: RecordedMove[];

  constructor(journal: Journal) {
    this.#moves = journal.moves();
  }

  follow(subject: string, id: string): string {
    let current = id;
    for (const move of this.#moves) {
      if (move.subject === subject && move.from.id === current && move.from.occurrence === undefined)
        current = move.to.id;
    }
    return current;
  }

  /** The events that undos after change `since` made to stand in for a series' deleted occurrences, newest first. */
  copiesOf(subject: string, seriesId: string, since: string): { occurrence: Moment; id: string }[] {
    return this.#moves
      .flatMap(({ subject: its, change, from: { id, occurrence }, to }) =>
        its === subject && change > since && occurrence !== undefined && this.follow(subject, id) === seriesId
          ? { occurrence, id: this.follow(subject, to.id) }
          : [],
      )
      .reverse();
  }
}
