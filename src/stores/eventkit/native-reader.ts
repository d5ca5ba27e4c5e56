/** Looks into Reminders.app's databases for what EventKit hides, when that cannot surprise the user with a dialog. */
import { readdirSync } from 'node:fs';
import { AppError, systemCode, toAppError } from '../../core/errors.ts';
import type { Allowlist } from '../../core/names.ts';
import { accessError, showsFullDiskAccess } from '../../macos/disk-access.ts';
import { openRemindersDatabases, type RemindersDatabases, storesFolder } from '../../macos/reminders/database.ts';
import type { NativeFields } from '../../macos/reminders/structure.ts';

/** Native fields by id, or why they are unknown. `fault` is lazy, as wording a denial starts a process. */
export type NativeReading = { marks: Map<string, NativeFields> } | { fault(): AppError; isUnexpected: boolean };

const NOT_LOOKED: NativeReading = {
  fault: () => new AppError('disk_access_denied', 'The Reminders database is not read without Full Disk Access.'),
  isUnexpected: false,
};

export class NativeReader {
  readonly #library: string;
  readonly #allowlist: Allowlist;
  /** Without Full Disk Access, the first look can raise macOS's dialog about data from other apps. */
  #mayLook?: boolean;
  /** A denial lasts until the host is restarted. */
  #denial?: NativeReading;

  constructor(library: string, allowlist: Allowlist) {
    this.#library = library;
    this.#allowlist = allowlist;
  }

  /** Lets this and later reads raise macOS's dialog, for a call that asks for flags or structure. */
  allowPrompt(): void {
    this.#mayLook = true;
  }

  async read(look: (opened: RemindersDatabases) => Map<string, NativeFields>): Promise<NativeReading> {
    this.#mayLook ??= showsFullDiskAccess(this.#library);
    if (!this.#mayLook) return NOT_LOOKED;
    if (this.#denial) return this.#denial;
    const folder = storesFolder(this.#library);
    try {
      readdirSync(folder);
    } catch (error) {
      const reading = { fault: () => toAppError(accessError('Reminders', folder, error)), isUnexpected: false };
      if (systemCode(error) === 'EPERM') this.#denial = reading;
      return reading;
    }
    try {
      return { marks: look(await openRemindersDatabases(this.#library, this.#allowlist)) };
    } catch (error) {
      return { fault: () => toAppError(error), isUnexpected: true };
    }
  }
}
