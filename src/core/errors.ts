/** Stable codes: callers match on these, so they are public names. */
export type ErrorCode =
  | 'invalid_input'
  | 'limit_exceeded'
  | 'not_found'
  | 'ambiguous'
  | 'unsupported'
  | 'read_only'
  | 'forbidden'
  | 'consent_required'
  | 'not_confirmed'
  | 'conflict'
  | 'not_saved'
  | 'cancelled'
  | 'permission_not_asked'
  | 'permission_denied'
  | 'host_cannot_ask'
  | 'timeout'
  | 'outcome_unknown'
  | 'helper_missing'
  | 'helper_failed'
  | 'disk_access_denied'
  | 'store_missing'
  | 'unknown_schema'
  | 'store_error'
  | 'invalid_setting'
  | 'internal';

/** A failure whose message gives the cause and the next step, and is safe to show to the caller. */
export class AppError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** Matches a message's claim that nothing was written, so that it can be removed when an earlier write did land. */
export const NOTHING_WRITTEN = /(, so| and) nothing was (written|changed)| Nothing was written\./;

const QUOTE_LENGTH = 120;

/** Quotes and shortens text for a message. All stored or typed text goes through here, so that it reads as data. */
export function quote(text: string): string {
  return JSON.stringify(text.length > QUOTE_LENGTH ? `${text.slice(0, QUOTE_LENGTH)}…` : text);
}

/** As `quote`, without the quotation marks. */
export function escaped(text: string): string {
  return quote(text).slice(1, -1);
}

export function invalidInput(argument: string, reason: string): AppError {
  return new AppError('invalid_input', `Input validation failed: ${argument}: ${reason}`);
}

/** The one wording for both "does not exist" and "outside the allowlist". */
export function notFound(subject: string, id: string): AppError {
  return new AppError('not_found', `${subject} with ID '${escaped(id)}' not found. Read again to get a current id.`);
}

export function hasCode(error: unknown, code: ErrorCode): error is AppError {
  return error instanceof AppError && error.code === code;
}

/** The code of a failed system call, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'syscall' in error && 'code' in error ? String(error.code) : undefined;
}

/** An unexpected error can carry stored text, so its message is shown only when debugging. */
export function toAppError(error: unknown): AppError {
  if (error instanceof AppError) return error;
  if (error instanceof Error && systemCode(error)) {
    const cause = error.message.split(',')[0];
    return new AppError(
      'store_error',
      `A file could not be read or written (${cause}). Check the free space and permissions of the data folder and the store.`,
    );
  }
  const debugging = Boolean(process.env.DEBUG) || process.env.NODE_ENV === 'development';
  const detail = debugging && error instanceof Error ? error.stack : 'Run again with DEBUG=1 to see it, and report it.';
  return new AppError('internal', `An unexpected error occurred. ${detail}`);
}

export function errorText(error: AppError): string {
  return `${error.code}: ${error.message}`;
}
