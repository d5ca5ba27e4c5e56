import type { Moment } from '../time/moment.ts';
import type { IdChange } from './entry.ts';

interface RecordedIdChange extends IdChange {
  change: string;
  order: number;
}

/** Where things are now, after the moves and undos that gave them new ids. */
export class IdRemapping {
  #count = 0;
  /** Moves by subject and former id, oldest first. */
  #moves = new Map<string, RecordedIdChange[]>();
  #copies: RecordedIdChange[] = [];

  /** Moves must be added oldest first. */
  add(move: IdChange, change: string): void {
    const recorded = { ...move, change, order: this.#count++ };
    const key = `${move.subject} ${move.from.id}`;
    if (move.from.occurrence === undefined) this.#moves.set(key, [...(this.#moves.get(key) ?? []), recorded]);
    else this.#copies.push(recorded);
  }

  /** A copy that also knows of moves which the journal does not hold. */
  with(moves: IdChange[], change: string): IdRemapping {
    const copy = new IdRemapping();
    [copy.#count, copy.#moves, copy.#copies] = [this.#count, new Map(this.#moves), [...this.#copies]];
    for (const move of moves) copy.add(move, change);
    return copy;
  }

  /** The id that a thing has now. */
  follow(subject: string, id: string, after = -1): string {
    const move = this.#moves.get(`${subject} ${id}`)?.find(({ order }) => order > after);
    return move ? this.follow(subject, move.to.id, move.order) : id;
  }

  /** The events that undos after change `since` made to stand in for a series' deleted occurrences, newest first. */
  copiesOf(subject: string, seriesId: string, since: string): { occurrence: Moment; id: string }[] {
    return this.#copies
      .flatMap(({ subject: its, change, from: { id, occurrence }, to }) =>
        its === subject && change > since && occurrence !== undefined && this.follow(subject, id) === seriesId
          ? { occurrence, id: this.follow(subject, to.id) }
          : [],
      )
      .reverse();
  }
}
