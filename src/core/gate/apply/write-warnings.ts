/** Lets code far below a step, such as a store, add a warning to the reply of the write that it is part of. */

type Warn = (text: string) => void;

/** A process applies one plan at a time, so this can be module state. */
let current: Warn | undefined;

export async function withWriteWarnings<Result>(warn: Warn, apply: () => Promise<Result>): Promise<Result> {
  current = warn;
  try {
    return await apply();
  } finally {
    current = undefined;
  }
}

export function warnOfWrite(text: string): void {
  current?.(text);
}
