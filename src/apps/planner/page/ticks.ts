/** Completing reminders, and taking that back. Both are ordinary tool calls, so the gate decides. */
import type { AgendaEntry } from '../day-layout.ts';
import { DEADLINE_MS, type Host } from './host.ts';

interface Result {
  records: { dueDate?: string; isCompleted?: boolean }[];
  changeId?: string;
}

const CHANGED_SINCE = 'That reminder has changed since you ticked it, so it was left alone.';

export class Ticks {
  readonly #host: Host;
  /** Draws the page when the work starts and ends, and shows its error. */
  readonly #run: (work: () => Promise<void>) => Promise<void>;
  /** Each completed entry's `changeId`, which is absent if history is off. */
  readonly #done = new WeakMap<AgendaEntry, string | undefined>();
  readonly #pending = new WeakSet<AgendaEntry>();

  constructor(host: Host, run: (work: () => Promise<void>) => Promise<void>) {
    this.#host = host;
    this.#run = run;
  }

  isDone(entry: AgendaEntry): boolean {
    return this.#done.has(entry);
  }

  isPending(entry: AgendaEntry): boolean {
    return this.#pending.has(entry);
  }

  canUndo(entry: AgendaEntry): boolean {
    return this.#done.get(entry) !== undefined;
  }

  toggle(entry: AgendaEntry): void {
    if (this.isPending(entry) || (this.isDone(entry) && !this.canUndo(entry))) return;
    this.#pending.add(entry);
    void this.#run(() =>
      (this.isDone(entry) ? this.#undo(entry) : this.#complete(entry)).finally(() => this.#pending.delete(entry)),
    );
  }

  /** Whether the store holds the reminder open, and due when the page shows it. */
  async #isAsDrawn({ id, dueDate }: AgendaEntry): Promise<boolean> {
    const [current] = (await this.#host.callTool<Result>('reminders_read', { action: 'tasks', id })).records;
    return !current?.isCompleted && isSameDate(current?.dueDate, dueDate);
  }

  async #complete(entry: AgendaEntry): Promise<void> {
    // A repeating reminder that was completed elsewhere has moved on, and a tick would complete its next occurrence.
    if (!(await this.#isAsDrawn(entry)))
      throw new Error('That reminder has been completed or moved since this was drawn, so it was left alone.');
    const update = { action: 'update', id: entry.id, completed: true };
    const { changeId } = await this.#host.callTool<Result>('reminders_tasks', update, DEADLINE_MS.write);
    this.#done.set(entry, changeId);
  }

  async #undo(entry: AgendaEntry): Promise<void> {
    // The tick may have been taken back elsewhere, which leaves nothing to undo.
    if (!(await this.#isAsDrawn(entry))) {
      const undo = { action: 'undo', id: this.#done.get(entry) };
      await this.#host.callTool('history', undo, DEADLINE_MS.write).catch((error: Error) => {
        throw error.message.startsWith('conflict:') ? new Error(CHANGED_SINCE) : error;
      });
    }
    this.#done.delete(entry);
  }
}

/** The agenda may be in another zone than a plain read. */
function isSameDate(a = '', b = ''): boolean {
  return Date.parse(a) === Date.parse(b);
}
