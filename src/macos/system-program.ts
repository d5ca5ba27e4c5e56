import { AppError } from '../core/errors.ts';

export type SystemProgram =
  'osascript' | 'shortcuts' | 'security' | 'open' | 'codesign' | 'xattr' | 'tccutil' | 'lsregister';

const LAUNCH_SERVICES =
  '/System/Library/Frameworks/CoreServices.framework/Versions/A/Frameworks/LaunchServices.framework/Versions/A/Support';

/** On a Mac only the system's own will do. Elsewhere there is none, unless a stand-in is on PATH. */
export function systemProgram(name: SystemProgram): string {
  return process.platform === 'darwin' ? `${name === 'lsregister' ? LAUNCH_SERVICES : '/usr/bin'}/${name}` : name;
}

export function needsMac(what: string): AppError {
  return new AppError('unsupported', `${what} needs macOS 12 or later. Run this server on a Mac to use it.`);
}
