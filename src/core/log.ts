import type { Logger } from 'pino';
import { LOG_LEVELS, type LogLevel } from './settings/settings.ts';

let logger: Promise<Logger> | undefined;

/** Logs to stderr. Fields are names, codes and counts, never user content. pino loads only when a line is due. */
export async function log(
  threshold: LogLevel,
  level: Exclude<LogLevel, 'silent'>,
  message: string,
  fields: Record<string, string | number | undefined>,
): Promise<void> {
  if (LOG_LEVELS.indexOf(level) < LOG_LEVELS.indexOf(threshold)) return;
  logger ??= import('pino').then(({ default: pino }) =>
    pino({ level: threshold, base: undefined }, pino.destination({ dest: 2, sync: true })),
  );
  (await logger)[level](fields, message);
}
