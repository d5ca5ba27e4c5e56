/** Putting the gate's question in a macOS dialog, for a client that shows no forms. */
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AppError, systemCode } from '../core/errors.ts';
import { isRunning } from '../core/gate/write/lock.ts';
import { askInDialog, DIALOG_SECONDS, type DialogAnswer } from '../macos/dialog/dialog.ts';

/** A call that was not allowed is not asked about again for this long. */
const SAME_CALL_MS = 60_000;
/** After this many in a row were not allowed, none is asked for a while, so that rewording a call gains nothing. */
const MOST_REFUSALS = 3;
const REFUSALS_KEPT_MS = 5 * 60_000;

function notAsked(cause: string): AppError {
  return new AppError('not_confirmed', `${cause}, so the user was not asked, and nothing was written.`);
}

/** Marks a dialog as open for every server that shares the data folder. Returns undefined if one is open already. */
function markOpen(home: string): string | undefined {
  const path = join(home, 'dialog.pid');
  mkdirSync(home, { recursive: true, mode: 0o700 });
  try {
    const isStale = Date.now() - statSync(path).mtimeMs > 2 * DIALOG_SECONDS * 1000;
    if (isStale || !isRunning(Number(readFileSync(path, 'utf8')))) rmSync(path);
  } catch (error) {
    if (systemCode(error) !== 'ENOENT') throw error;
  }
  try {
    writeFileSync(path, String(process.pid), { flag: 'wx', mode: 0o600 });
    return path;
  } catch (error) {
    if (systemCode(error) === 'EEXIST') return undefined;
    throw error;
  }
}

/** Opens one dialog at a time. A call that comes meanwhile is refused, not queued, so that they never pile up. */
export class Dialogs {
  #refusals: { call: string; at: number }[] = [];

  #requireRest(call: string): void {
    const now = performance.now();
    this.#refusals = this.#refusals.filter(({ at }) => now - at < REFUSALS_KEPT_MS);
    if (this.#refusals.some((each) => each.call === call && now - each.at < SAME_CALL_MS))
      throw notAsked('The user did not allow this same change less than a minute ago');
    if (this.#refusals.length >= MOST_REFUSALS)
      throw notAsked(`Dialogs rest for up to five minutes after ${MOST_REFUSALS} in a row were not allowed`);
  }

  /** `call` identifies the call, since the same one can be worded with new ids each time. */
  async ask(call: string, message: string, home: string, signal: AbortSignal): Promise<DialogAnswer> {
    this.#requireRest(call);
    const marker = markOpen(home);
    if (!marker) throw notAsked('The dialog of another call is still open, and this one can be repeated after it');
    const answer = await askInDialog(message, signal).finally(() => rmSync(marker, { force: true }));
    if (answer === 'allowed') this.#refusals = [];
    else if (answer !== 'failed') this.#refusals.push({ call, at: performance.now() });
    return answer;
  }
}
