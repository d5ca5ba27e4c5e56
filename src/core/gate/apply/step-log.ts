/** Journals a plan: its intent first, and then the state of things before and after each step. */
import { differingFields, digest } from '../../digest.ts';
import { AppError } from '../../errors.ts';
import { type IdChange, JOURNAL_VERSION, type JournalStep, type State, type Transition } from '../../journal/entry.ts';
import type { EntryWriter } from '../../journal/entry-writer.ts';
import type { Journal } from '../../journal/journal.ts';
import { originOf } from '../../settings/origin.ts';
import type { Settings } from '../../settings/settings.ts';
import type { Call } from '../input/validate.ts';
import type { Applied, JournalTarget, Plan, Recorder, Snapshots, Step } from '../plan.ts';
import { checkLock } from '../write/lock.ts';
import { APP_OF_SUBJECT, type StepProgress } from './write-ahead.ts';
import { willRead } from './write-call.ts';

function kindOf({ subject, store, origin }: Recorder): Transition {
  return { subject, store, origin };
}

function asDeleted(snapshots: Snapshots | undefined): Transition[] {
  return snapshots?.states.map((before) => ({ ...kindOf(snapshots.recorder), before })) ?? [];
}

async function snapshots(targets: JournalTarget[], side: 'before' | 'after'): Promise<Transition[]> {
  const transitions: Transition[] = [];
  for (const { recorder, ref, state } of targets)
    transitions.push({ ...kindOf(recorder), [side]: state ?? (await recorder.snapshot(ref)) });
  return transitions;
}

/** The same targets, without the states from planning. */
function afresh(targets: JournalTarget[]): JournalTarget[] {
  return targets.map(({ recorder, ref }) => ({ recorder, ref }));
}

function intentOf(step: Step): JournalStep & { touchCount?: number } {
  const { verb, before, after, effect, irreversible, isFinal, sharesCommit, position, revives, touches } = step;
  return {
    verb,
    fields: before && after ? differingFields(before, after) : [],
    effect,
    irreversible,
    isFinal,
    sharesCommit,
    position,
    revives,
    touchCount: touches.length || undefined,
    outcome: 'unknown',
    transitions: [],
  };
}

/** Digests of a step's states when it was planned, so that the states of a large change need not stay in memory. */
interface PlannedDigests {
  states: string;
  contents: (string | undefined)[];
}

function digestsOf({ touches }: Step, transitions: Transition[]): PlannedDigests {
  const contentOf = (state: State | undefined, { recorder }: JournalTarget): string | undefined =>
    state && recorder.contentOf && digest(recorder.contentOf(state));
  return {
    states: digest(transitions),
    contents: touches.map((target, index) => contentOf(transitions[index]?.before, target)),
  };
}

export class StepLog {
  readonly #writer: EntryWriter;
  readonly #settings: Settings;
  readonly #steps: Step[];
  /**
   * What each step found when it was planned. The states of many steps would fill the memory, so only their digests are
   * kept. A plan's only step is seldom checked again, so its states are kept as they are.
   */
  readonly #planned = new Map<Step, PlannedDigests | Transition[]>();
  /** The steps whose item an earlier step has written. */
  readonly #followers = new Set<Step>();
  readonly #touched = new Set<string>();
  readonly #atRisk = new WeakSet<State[]>();
  /** What the current step touches, under the ids that held when it began. */
  #touches: JournalTarget[] = [];
  #creations = 0;

  private constructor(writer: EntryWriter, settings: Settings, steps: Step[]) {
    this.#writer = writer;
    this.#settings = settings;
    this.#steps = steps;
  }

  /** Journals the intent: every step, and the state of all that it touches. */
  static async begin(journal: Journal, id: string, call: Call, plan: Plan, settings: Settings): Promise<StepLog> {
    checkLock();
    willRead(plan.steps.flatMap(({ touches }) => touches.map(({ ref }) => ref)));
    const writer = journal.begin(id);
    const log = new StepLog(writer, settings, plan.steps);
    try {
      writer.append({
        version: JOURNAL_VERSION,
        keepDays: journal.days,
        id,
        at: Date.now(),
        tool: call.tool.name,
        app: call.tool.app,
        action: call.actionName,
        store: plan.store,
        undoes: plan.undoes,
        alsoUndoes: plan.alsoUndoes,
        steps: plan.steps.map(intentOf),
      });
      for (const [index, step] of plan.steps.entries()) {
        if (step.touches.length === 0) continue;
        const after = await snapshots(step.touches, 'before');
        writer.append({ step: index, outcome: 'unknown', after });
        log.#planned.set(step, plan.steps.length > 1 ? digestsOf(step, after) : after);
      }
      checkLock();
      writer.addMoves(plan.moves ?? []);
      writer.commitIntent();
    } catch (error) {
      writer.discardDraft();
      throw error;
    }
    return log;
  }

  /** Throws `conflict` if something else has changed the step's items since the intent was journalled. */
  async recheck(step: Step, index: number): Promise<void> {
    const kept = this.#planned.get(step);
    const planned = Array.isArray(kept) ? digestsOf(step, kept) : kept;
    const isOurDoing = this.#followers.has(step);
    if (!planned || !(isOurDoing || step.touches.some(({ recorder }) => recorder.contentOf))) return;
    const after = await snapshots(afresh(step.touches), 'before');
    const { states, contents } = digestsOf(step, after);
    if (!isOurDoing && contents.some((content, at) => content && content !== planned.contents[at])) {
      throw new AppError(
        'conflict',
        `Something else changed ${step.label} while this call ran, so it was left as it is. Read it again, then repeat the change.`,
      );
    }
    if (states !== planned.states) this.#writer.append({ step: index, outcome: 'unknown', after }, true);
  }

  async beforeStep(step: Step, index: number): Promise<void> {
    // Occurrences of one series share an id, so an earlier step may itself have changed this one's item.
    if (step.isFollowUp || step.touches.some(({ ref }) => this.#touched.has(ref.id))) this.#followers.add(step);
    for (const { ref } of step.touches) this.#touched.add(ref.id);
    this.#touches = afresh(step.touches);
    if (this.#steps.length > 1) await this.recheck(step, index);
    const atRisk = await step.atRisk?.();
    if (atRisk && !this.#atRisk.has(atRisk.states)) {
      this.#atRisk.add(atRisk.states);
      this.#writer.addAtRisk(asDeleted(atRisk));
    }
  }

  /** Gives the function with which a store journals each thing that this step is about to create. */
  announcer(step: Step, index: number): StepProgress['announce'] {
    // The steps of one commit share its creations.
    if (!step.sharesCommit) this.#creations = 0;
    return (planned) => {
      const app = APP_OF_SUBJECT[planned.subject];
      const [store, origin] = [this.#settings.stores[app].kind, originOf(this.#settings, app)];
      const line = { step: index, creation: this.#creations++, is: { ...planned, store, origin, at: Date.now() } };
      // The line is synced to disk only for a split or a move, whose undo depends on finding the new item. For a plain
      // create or a completed copy, a power cut may lose the line. That leaves one extra item, and harms no other.
      const isSplitOrMove = step.touches.length > 0 && (planned.collectionId ?? planned.start) !== undefined;
      this.#writer.append(line, isSplitOrMove);
      return (id) => this.#writer.append({ ...line, is: { ...line.is, id } });
    };
  }

  async afterStep(step: Step, index: number, applied: Applied): Promise<void> {
    const touches = step.sharesCommit ? afresh(step.touches) : this.#touches;
    const moves: IdChange[] = [...(applied.moves ?? [])];
    const last = touches.at(-1);
    if (last && applied.movedTo && applied.movedTo.id !== last.ref.id) {
      touches[touches.length - 1] = { ...last, ref: applied.movedTo };
      moves.push({ subject: last.recorder.subject, from: last.ref, to: applied.movedTo });
    }
    const readBack = last && applied.readBack ? [{ ...kindOf(last.recorder), after: applied.readBack.state }] : [];
    const after = [
      ...(await snapshots(touches.slice(0, touches.length - readBack.length), 'after')),
      ...readBack,
      ...(await snapshots(applied.created ?? [], 'after')),
    ];
    // Without the lock, these states might hold another process's write.
    checkLock();
    this.#writer.addMoves(moves);
    this.#writer.append(
      { step: index, outcome: 'applied', at: Date.now(), after: [...after, ...asDeleted(applied.alsoDeleted)] },
      index === this.#steps.length - 1,
    );
  }

  skipFrom(index: number): void {
    this.#writer.append({ skippedFrom: index }, true);
  }

  /** Call once no step is in doubt. */
  settle(): void {
    this.#writer.forgetAtRisk();
  }
}
