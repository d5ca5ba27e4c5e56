/**
 * The engine is synchronous, yet most calls need none of its libraries. So code that needs one which is not loaded
 * throws, and `withLibraries` loads it and runs that code again.
 */
class NotLoaded extends Error {
  readonly load: () => Promise<void>;

  constructor(load: () => Promise<void>) {
    super('An iCalendar library was used outside withLibraries.');
    this.load = load;
  }
}

function onFirstUse<Library>(load: () => Promise<Library>): () => Library {
  let library: Library | undefined;
  return () => {
    if (library) return library;
    throw new NotLoaded(async () => {
      library = await load();
    });
  };
}

export const ruleLibrary = onFirstUse(() => import('rrule-temporal'));
export const windowsZoneLibrary = onFirstUse(() => import('windows-iana'));
export const zoneBlockLibrary = onFirstUse(() => import('timezones-ical-library'));

/** `work` may run more than once, so it must change only what it made itself. */
export async function withLibraries<Result>(work: () => Result): Promise<Result> {
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof NotLoaded)) throw error;
      await error.load();
    }
  }
}

export function isNotLoaded(error: unknown): boolean {
  return error instanceof NotLoaded;
}
