/** What one item of a file does, given the earlier imports with its UID. */
import { quote } from '../../../core/errors.ts';
import type { Step } from '../../../core/gate/plan.ts';
import type { Item } from '../../collections/scope.ts';
import { cancelSteps, LeftOut, requireChangeable } from './change.ts';
import { type EarlierImport, posesAs } from './earlier.ts';
import type { Importer } from './importer.ts';
import type { IncomingItem } from './incoming.ts';
import { compareRevisions } from './order.ts';
import { bothOrganizers, type Organizer } from './organizer.ts';
import { UNCHANGED } from './report.ts';

const NOTHING_TO_CANCEL = 'The file cancels something that no import made, or that has gone, so nothing was deleted';

/** The steps that change an earlier import. Or else the item is to be made: as a `new` copy, or as an `unrelated` item. */
type Changes = Step[] | 'new' | 'unrelated';

export function fromSomeoneElse(given: string, earlier: Organizer): LeftOut {
  return new LeftOut(
    `${bothOrganizers(given, earlier)}. Nothing changed. If the file is genuine, delete the earlier item and import again`,
  );
}

export async function changesTo<Kind extends Item>(
  importer: Importer<Kind>,
  incoming: IncomingItem,
  earlier: EarlierImport<Kind>,
  isInTarget: boolean,
): Promise<Changes> {
  const { scope, report, changeOccurrences } = importer;
  const { isCancellation, otherOrganizer } = incoming;
  const leave = (why: string): Step[] => {
    report.note(why, incoming.title);
    return [];
  };
  const requireAllowed = async (): Promise<void> => {
    if (otherOrganizer) throw fromSomeoneElse(otherOrganizer, earlier.organizer);
    await requireChangeable(scope, earlier);
  };
  if (earlier.members.length > 0 && incoming.isPartial && changeOccurrences) {
    if (!isInTarget && earlier.mark.isPartial && !isCancellation) return 'new';
    await requireAllowed();
    return changeOccurrences(incoming, earlier);
  }
  const standing = compareRevisions(incoming, earlier);
  if (standing === 'unrelated') return standing;
  if (earlier.members.length === 0) {
    if (isCancellation) return leave(NOTHING_TO_CANCEL);
    return standing === 'newer'
      ? 'new'
      : leave('Left out, because a file cancelled it. Undo that import to have it back');
  }
  if (standing !== 'newer') return isInTarget || isCancellation ? leave(UNCHANGED[standing]) : 'new';
  await requireAllowed();
  return isCancellation ? cancelSteps(importer, incoming, earlier) : importer.update(incoming, earlier);
}

/** For an item that is none of the earlier imports with its UID. Throws if it passes itself off as one. */
export function noteUnrelated(
  { report }: Pick<Importer, 'report'>,
  incoming: IncomingItem,
  others: EarlierImport[],
): void {
  const rival = others.find((each) => posesAs(incoming, each));
  if (rival) throw fromSomeoneElse(incoming.organizer, rival.organizer);
  const namesake = others.find(({ members }) => members.length > 0)?.members[0]?.item;
  const other = namesake && `${quote(namesake.title)} has the same UID, but is not known to be the same item`;
  if (incoming.isCancellation)
    report.note(other ? `${other}, so nothing was deleted` : NOTHING_TO_CANCEL, incoming.title);
  else if (other) report.note(`${other}, and stays as it is. Added beside it`, incoming.title);
}
