/** Tries a shortcut in a throwaway list or folder. Nothing is turned on that this Mac was not seen to do. */
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { AppError } from '../../core/errors.ts';
import { PRODUCT } from '../../core/product.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { pollUntil } from '../poll.ts';
import { openInShortcuts } from '../shortcuts.ts';
import { askShortcut, LAG_MS } from './shortcut.ts';
import type { ShortcutAnswer } from './workflow.ts';

export interface SelfTestOptions {
  settings: Settings;
  shortcutName: string;
  shortcutId: string;
  /** How long a person has to answer a dialog. */
  dialogMs: number;
  signal: AbortSignal;
}

export class SelfTest {
  /** The name of the throwaway list or folder. */
  readonly place = `${PRODUCT.name} self-test ${randomBytes(3).toString('hex')}`;
  readonly options: SelfTestOptions;

  constructor(options: SelfTestOptions) {
    this.options = options;
  }

  /** A title for a test item. A plain one could match an item of the user's. */
  titled(word: string): string {
    return `${word} in ${this.place}`;
  }

  /** A run that fails gives no answer, which fails only the check that made it. */
  ask(request: object): Promise<ShortcutAnswer | undefined> {
    const { shortcutId, dialogMs, signal } = this.options;
    signal.throwIfAborted();
    return askShortcut(shortcutId, request, dialogMs).catch(() => undefined);
  }

  /** Whether `holds` comes true in time. */
  async sees(holds: () => Promise<boolean>, patienceMs: number): Promise<boolean> {
    const { signal } = this.options;
    const isSeen = await pollUntil(async () => signal.aborted || (await holds()) || undefined, patienceMs);
    signal.throwIfAborted();
    return isSeen === true;
  }

  /** The dialogs that ask for access appear only in a run in the foreground, which gives no answer and cannot be repeated. */
  async authorise(request: object, hasLanded: () => Promise<boolean>): Promise<boolean> {
    const { settings, shortcutName, dialogMs, signal } = this.options;
    await sleep(LAG_MS, undefined, { signal });
    const [name, text] = [shortcutName, JSON.stringify(request)].map(encodeURIComponent);
    await openInShortcuts(`shortcuts://run-shortcut?name=${name}&input=text&text=${text}`, settings.helper.timeoutMs);
    return this.sees(hasLanded, dialogMs);
  }

  /** `cleanUp` runs however the checks end, also on Ctrl-C. */
  async run<Result>(checks: () => Promise<Result>, cleanUp: () => Promise<unknown>): Promise<Result> {
    const { signal } = this.options;
    try {
      const result = await checks();
      signal.throwIfAborted();
      return result;
    } catch (error) {
      throw signal.aborted ? new AppError('cancelled', 'The self-test was stopped, so the shortcut is off.') : error;
    } finally {
      await cleanUp();
    }
  }
}
