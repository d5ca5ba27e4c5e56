/** An import as one change: it makes what is new, and updates or cancels what an earlier import made. */
import { AppError, quote } from '../../../core/errors.ts';
import type { Applied, Plan, Step } from '../../../core/gate/plan.ts';
import { Unreadable } from '../../../ical/format/unreadable.ts';
import type { Item } from '../../collections/scope.ts';
import { LeftOut } from './change.ts';
import { importStep, REFUSALS, refusalNote } from './create.ts';
import { changesTo, fromSomeoneElse, noteUnrelated } from './decide.ts';
import { bestMatch, type EarlierImport, earlierImports } from './earlier.ts';
import type { Destination, Importer } from './importer.ts';
import { type IncomingItem, type NewItem, readIncoming } from './incoming.ts';
import { identityOf } from './revision.ts';
import { createAsText } from './verbatim.ts';

/** A mail's sender can differ for a good reason, such as a forward, so this only tells. Gives the words for a form. */
function noteSender(
  { sender, report }: Pick<Importer, 'sender' | 'report'>,
  { organizer, title }: IncomingItem,
): string {
  if (sender === undefined || !organizer || sender.toLowerCase() === organizer) return '';
  const doubt = `sender ${quote(sender)} is not the organiser ${quote(organizer)}`;
  report.note(`The mail's ${doubt}`, title);
  return `, from a mail whose ${doubt}`;
}

function leftOutNote(error: unknown): string {
  if (error instanceof LeftOut) return `Left out, because ${error.message}`;
  if (error instanceof Unreadable) return `Left out, because ${error.reason}`;
  if (error instanceof AppError && REFUSALS.includes(error.code)) return refusalNote(error);
  throw error;
}

function noteSilenced({ silenced, title }: IncomingItem, { report }: Pick<Importer, 'report'>): void {
  if (silenced.hadPeople) report.note('Imported without attendees or organiser, so that nobody is invited', title);
  if (silenced.hadActions) report.note('Alarms that would send mail or run a program became plain alerts', title);
}

/** Reports the steps' notes once, after the last step or the one that fails. */
function reporting({ scope, report, imports }: Destination, steps: Step[], summary?: string): Step[] {
  return steps.map((step, index) => ({
    ...step,
    async apply(): Promise<Applied> {
      let applied: Applied | undefined;
      try {
        await imports.recover();
        applied = await step.apply();
        return { ...applied, summary };
      } finally {
        if (!applied || applied.failure || index === steps.length - 1) report.tell(scope.context);
      }
    },
  }));
}

export async function planImport<Kind extends Item>(text: string, importer: Importer<Kind>): Promise<Plan> {
  const { scope, target, report } = importer;
  const all = readIncoming(text, importer.type, importer.read, report);
  const candidatesFor = await earlierImports(importer, all);
  const isInTarget = ({ mark, members }: EarlierImport<Kind>): boolean =>
    !importer.isTargetNamed || mark.into === target.id || members.some(({ item }) => item.collectionId === target.id);
  const token = scope.context.newToken();
  /** The items to make, by UID, title and start, so that a second organiser's copy of one is noticed. */
  const fresh = new Map<string, NewItem>();
  const matched = new Set<EarlierImport<Kind>>();
  const changes: Step[] = [];
  const counts = { added: 0, updated: 0, cancelled: 0 };
  for (const [index, incoming] of all.entries()) {
    const candidates = candidatesFor(incoming).filter((each) => !matched.has(each));
    const earlier = bestMatch(incoming, candidates, isInTarget);
    const origin = noteSender(importer, incoming);
    try {
      const steps = earlier ? await changesTo(importer, incoming, earlier, isInTarget(earlier)) : 'unrelated';
      if (steps === 'unrelated') noteUnrelated(importer, incoming, candidatesFor(incoming));
      else if (earlier) matched.add(earlier);
      if (typeof steps === 'string') {
        if (incoming.isCancellation) continue;
        const key = `${incoming.uid} ${identityOf(incoming.revision)}`;
        const twin = fresh.get(key);
        if (twin && twin.organizer !== incoming.organizer) throw fromSomeoneElse(incoming.organizer, twin.organizer);
        // An item that comes back after it was cancelled is still the same import.
        const revived = steps === 'new' && earlier?.members.length === 0 ? earlier.mark.group : undefined;
        fresh.set(twin ? `${key} ${index}` : key, { ...incoming, group: revived ?? `${token}-${index}` });
      } else if (steps.length > 0) {
        changes.push(...steps.map((step) => ({ ...step, label: step.label + origin })));
        const isGone = steps.every(({ verb }) => verb === 'delete');
        counts[isGone ? 'cancelled' : 'updated']++;
        if (!isGone) noteSilenced(incoming, importer);
      }
    } catch (error) {
      report.note(leftOutNote(error), incoming.title);
    }
  }

  const { verbatim, name } = scope.store;
  const wanted = [...fresh.values()];
  const creations = await (verbatim ? createAsText(importer, verbatim, wanted) : importer.createThroughModel(wanted));
  const creates = creations.map((creation) => {
    noteSilenced(creation.incoming, importer);
    const mayFail = creations.length + changes.length > 1;
    return importStep(importer, creation, mayFail);
  });
  report.tell(scope.context);
  const tally = Object.entries({ ...counts, added: creates.length }).flatMap(([word, count]) =>
    count > 0 ? `${count} ${word}` : [],
  );
  const summary = changes.length > 0 ? `Imported the file: ${tally.join(', ')}.` : undefined;
  return { store: name, steps: reporting(importer, [...changes, ...creates], summary) };
}
