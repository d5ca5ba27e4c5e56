import { AppError } from '../core/errors.ts';

export function seriesChanged(): AppError {
  return new AppError(
    'conflict',
    "The event's series has been changed or deleted since, so the occurrence cannot be put back.",
  );
}

/** A write of several steps stopped part way. `item` is what the store holds now. */
export class PartlySaved extends AppError {
  readonly item: { id: string };

  constructor(item: { id: string }, cause: string) {
    super('outcome_unknown', cause);
    this.item = item;
  }
}
