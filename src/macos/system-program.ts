import { AppError } from '../core/errors.ts';

/** On a Mac only the system's own will do. Elsewhere there is none, unless a stand-in is on PATH. */
export function systemProgram(name: 'osascript' | 'shortcuts' | 'security'): string {
  return process.platform === 'darwin' ? `/usr/bin/${name}` : name;
}

export function needsMac(what: string): AppError {
  return new AppError('unsupported', `${what} needs macOS 12 or later. Run this server on a Mac to use it.`);
}
