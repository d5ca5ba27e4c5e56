import { AppError } from '../../core/errors.ts';

/** Stored data that makes no sense. The reason never holds notes, places or people. */
export class Unreadable extends AppError {
  readonly reason: string;

  constructor(reason: string) {
    super('store_error', `The stored item cannot be read: ${reason}. Repair it in the program that wrote it.`);
    this.reason = reason;
  }
}

export function overLimit(most: number, what: string): Unreadable {
  return new Unreadable(`it is over the limit of ${most.toLocaleString('en-US')} ${what}`);
}

/** Why an item could not be read, for a `catch` that skips that item alone. */
export function reasonOf(error: unknown): string {
  return error instanceof Unreadable ? error.reason : 'it holds a value that is out of range';
}

/** Returns undefined in place of throwing `Unreadable`. */
export function ifReadable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}
