/** Finding Apple's stores, and telling apart the reasons why one cannot be read. */
import { execFileSync } from 'node:child_process';
import { readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { AppError, systemCode } from '../core/errors.ts';

const SETTINGS_PANE = 'x-apple.systempreferences:com.apple.preference.security?Privacy_AllFiles';

/**
 * The app or binary that macOS charges with this process's file access, from `ps -o pid,ppid,comm`: the outermost app
 * above it. Claude Desktop is the exception, as it passes the responsibility to what it starts.
 */
export function responsibleApp(processTable: string, pid: number): string | undefined {
  const rows = [...processTable.matchAll(/^ *(\d+) +(\d+) +(.*)$/gm)];
  const processes = new Map(rows.map(([, id, parent, path = '']) => [Number(id), { parent: Number(parent), path }]));
  let app: string | undefined;
  for (let id = pid, each = processes.get(id); each; id = each.parent, each = processes.get(id)) {
    if (id !== pid && each.path.includes('/Claude.app/')) break;
    app = /^.*?\.app(?=\/)/.exec(each.path)?.[0] ?? app;
    processes.delete(id);
  }
  return app;
}

/** What the user has to add to the Full Disk Access list. */
export function diskAccessGrantee(): string {
  let app: string | undefined;
  try {
    const table = execFileSync('/bin/ps', ['-axww', '-o', 'pid=,ppid=,comm='], { encoding: 'utf8', timeout: 2_000 });
    app = responsibleApp(table, process.pid);
  } catch {
    // With no process table to go by, the binary is the best answer.
  }
  return app ?? `${realpathSync(process.execPath)} (or your terminal app, if this runs in one)`;
}

function diskAccessDenied(app: string): AppError {
  const narrower =
    app === 'Contacts' ? ' Allowing it under Privacy & Security > Contacts may be enough; try that first.' : '';
  return new AppError(
    'disk_access_denied',
    `macOS denied access to ${app}'s data, which needs Full Disk Access and never prompts for it. The user can add ${diskAccessGrantee()} in System Settings > Privacy & Security > Full Disk Access (${SETTINGS_PANE}), then quit and reopen the client. That grant opens every file of the user's, mail and messages included, to everything that this program runs.${narrower}`,
  );
}

export function storeMissing(app: string, path: string): AppError {
  return new AppError(
    'store_missing',
    `${app} has no data at ${path}. Open ${app} once so that it creates its store, or point APPLE_EVENTS_LIBRARY at the Library folder that holds it.`,
  );
}

export function unknownSchema(app: string, lack: string): AppError {
  return new AppError(
    'unknown_schema',
    `${app}'s database is laid out in a way that this release does not know (${lack}). Update apple-events-mcp; if that does not help, report this message with your macOS version.`,
  );
}

/** Explains a failed operation on one of an app's files. macOS denies access with EPERM, not EACCES. */
export function accessError(app: string, path: string, error: unknown): unknown {
  const code = systemCode(error);
  if (code === 'EPERM') return diskAccessDenied(app);
  if (code === 'ENOENT' || code === 'ENOTDIR') return storeMissing(app, path);
  if (!code) return error;
  return new AppError('store_error', `${app}'s data at ${path} cannot be read (${code}). Check its owner and mode.`);
}

/**
 * Whether this process is seen to have Full Disk Access. macOS denies these folders without it, and never prompts.
 * The user's `com.apple.TCC` folder proves nothing, as it is reported to be readable without.
 */
export function showsFullDiskAccess(library: string): boolean {
  return ['Safari', 'Mail'].some((folder) => {
    try {
      return Boolean(readdirSync(join(library, folder)));
    } catch {
      return false;
    }
  });
}

/** The names in a folder, sorted; none if there is no such folder. A denial is an error, never an empty list. */
export function listFolder(app: string, path: string): string[] {
  try {
    return readdirSync(path).sort();
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(systemCode(error) ?? '')) return [];
    throw accessError(app, path, error);
  }
}
