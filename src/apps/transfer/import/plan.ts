/** An import as one change: it makes what is new, and updates or cancels what an earlier import made. */
import { AppError } from '../../../core/errors.ts';
import type { Applied, Plan, Step } from '../../../core/gate/plan.ts';
import { Unreadable } from '../../../ical/format/unreadable.ts';
import type { Item } from '../../shared/scope.ts';
import { cancelSteps, LeftOut, requireChangeable } from './change.ts';
import { importStep, REFUSALS, refusalNote } from './create.ts';
import { bestMatch, compareRevisions, type EarlierImport, earlierImports, uidHash } from './earlier.ts';
import type { Importer } from './importer.ts';
import { type IncomingItem, readIncoming } from './incoming.ts';
import { markOf } from './marks.ts';
import { UNCHANGED } from './report.ts';
import { createAsText } from './verbatim.ts';

const NOTHING_TO_CANCEL = 'The file cancels something that no import made, or that has gone, so nothing was deleted';

/** The steps that change an earlier import, or `new` if the item is to be made. */
async function changesFor<Kind extends Item>(
  importer: Importer<Kind>,
  incoming: IncomingItem,
  earlier: EarlierImport<Kind> | undefined,
  isInTarget: boolean,
): Promise<Step[] | 'new'> {
  const { scope, report, changeOccurrences } = importer;
  const leave = (why: string): Step[] => {
    report.note(why, incoming.title);
    return [];
  };
  if (earlier?.members.length && incoming.isPartial && changeOccurrences) {
    if (!isInTarget && earlier.mark.isPartial && !incoming.isCancellation) return 'new';
    await requireChangeable(scope, earlier);
    return changeOccurrences(incoming, earlier);
  }
  const standing = earlier && compareRevisions(incoming, earlier);
  if (incoming.isCancellation && (!earlier?.members.length || standing === 'unrelated'))
    return leave(NOTHING_TO_CANCEL);
  if (!earlier || !standing) return 'new';
  if (standing === 'unrelated') {
    report.note(
      'Added beside an earlier item with its UID, as its title or date differs and its SEQUENCE is no higher',
      incoming.title,
    );
    return 'new';
  }
  if (earlier.members.length === 0)
    return standing === 'newer'
      ? 'new'
      : leave('Left out, because a file cancelled it. Undo that import to have it back');
  if (standing !== 'newer') return isInTarget || incoming.isCancellation ? leave(UNCHANGED[standing]) : 'new';
  await requireChangeable(scope, earlier);
  return incoming.isCancellation ? cancelSteps(importer, incoming, earlier) : importer.update(incoming, earlier);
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
function reporting({ scope, report }: Pick<Importer, 'scope' | 'report'>, steps: Step[], summary?: string): Step[] {
  return steps.map((step, index) => ({
    ...step,
    async apply(): Promise<Applied> {
      let applied: Applied | undefined;
      try {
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
  const byUid = await earlierImports(importer, all);
  const isInTarget = ({ mark, members }: EarlierImport<Kind>): boolean =>
    !importer.isTargetNamed || mark.into === target.id || members.some(({ item }) => item.collectionId === target.id);
  const fresh: IncomingItem[] = [];
  const changes: Step[] = [];
  const counts = { added: 0, updated: 0, cancelled: 0 };
  for (const incoming of all) {
    const candidates = (byUid.size > 0 && byUid.get(uidHash(incoming))) || [];
    const earlier = bestMatch(incoming, candidates, isInTarget);
    if (earlier) candidates.splice(candidates.indexOf(earlier), 1);
    try {
      const steps = await changesFor(importer, incoming, earlier, earlier !== undefined && isInTarget(earlier));
      if (steps === 'new') fresh.push(incoming);
      else if (steps.length > 0) {
        changes.push(...steps);
        const isGone = steps.every(({ verb }) => verb === 'delete');
        counts[isGone ? 'cancelled' : 'updated']++;
        if (!isGone) noteSilenced(incoming, importer);
      }
    } catch (error) {
      report.note(leftOutNote(error), incoming.title);
    }
  }

  const { verbatim, name } = scope.store;
  const creations = await (verbatim ? createAsText(importer, verbatim, fresh) : importer.createThroughModel(fresh));
  const token = scope.context.newToken();
  const creates = creations.map((creation, index) => {
    noteSilenced(creation.incoming, importer);
    const place = { group: `${token}-${index}`, into: target.id };
    const mayFail = creations.length + changes.length > 1;
    return importStep(importer, creation, (slot) => markOf(creation.incoming, place, slot), mayFail);
  });
  report.tell(scope.context);
  const tally = Object.entries({ ...counts, added: creates.length }).flatMap(([word, count]) =>
    count > 0 ? `${count} ${word}` : [],
  );
  const summary = changes.length > 0 ? `Imported the file: ${tally.join(', ')}.` : undefined;
  return { store: name, steps: reporting(importer, [...changes, ...creates], summary) };
}
