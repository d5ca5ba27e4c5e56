import { invalidInput } from '../../../core/errors.ts';
import { type Plan, planEach } from '../../../core/gate/plan.ts';
import { dayOf, weekdayOf } from '../../../core/time/moment.ts';
import type { Context, InGroup } from '../../../core/tools/definition.ts';
import type { EventFields } from '../../../model/types.ts';
import type { Extras } from '../../../stores/store.ts';
import { type EventScope, openEvents } from '../../collections/scope.ts';
import { type Losses, titlesText, warnOfLosses } from '../../items/copies/losses.ts';
import { type Dated, spacedFrom, warnOfNewWeekdays } from '../../items/copies/spacing.ts';
import { warnIfLongPast } from '../../items/edits.ts';
import type { CopyInput } from '../inputs.ts';
import { repeatDetector } from '../series/reach.ts';
import { warnOfClashes } from '../write/clashes.ts';
import { createStep } from '../write/create.ts';
import { eventCopy } from './draft.ts';
import { type Original, originalsOf, willReadOccurrences } from './originals.ts';

/** One item of the call, with what it names. */
interface Request {
  input: CopyInput & InGroup;
  originals: Original[];
}

interface Copy extends Losses {
  original: Original;
  fields: EventFields;
  extras?: Extras;
  isSpaced: boolean;
}

function datedOf({ event }: Original): Dated {
  return { at: event.start, timeZone: event.timeZone };
}

/** Gives the start of each copy, if the request's `startDate` is for several originals. */
async function spacingOf(
  { startDate: text, timezone, endDate }: CopyInput,
  [first, ...others]: Original[],
  context: Context,
): Promise<((original: Dated) => string) | undefined> {
  if (!text || !first || others.length === 0) return undefined;
  if (endDate)
    throw invalidInput(
      'endDate',
      'cannot go with several events. The earliest goes to startDate, and all keep their spacing and lengths.',
    );
  return spacedFrom([datedOf(first), ...others.map(datedOf)], { argument: 'startDate', text, timezone }, context);
}

async function draftCopies(scope: EventScope, requests: Request[]): Promise<Copy[][]> {
  const { context, store } = scope;
  const group = requests.filter(({ input }) => input.isInGroup);
  const shared =
    group[0] &&
    (await spacingOf(
      group[0].input,
      group.flatMap(({ originals }) => originals),
      context,
    ));
  return planEach(requests, async ({ input, originals }) => {
    const spacing = input.isInGroup ? shared : await spacingOf(input, originals, context);
    const copies: Copy[] = [];
    for (const original of originals) {
      const startDate = spacing?.(datedOf(original)) ?? input.startDate;
      const { fields, lost } = await eventCopy(scope, original.event, { ...input, startDate });
      const extras = await store.extrasOf?.(original.ref);
      const all = [...lost, ...original.lost, ...(extras?.lost ?? [])];
      copies.push({ original, fields, extras, title: original.event.title, lost: all, isSpaced: Boolean(spacing) });
    }
    return copies;
  });
}

function warnOfCopies(scope: EventScope, copies: Copy[]): void {
  const { context, store } = scope;
  warnOfLosses(scope, copies);
  if (copies.some(({ original }) => original.event.hasAttendees))
    context.warn('A copy invites nobody. To invite people, update it with attendees.');
  if (!store.extrasOf) context.warn('This store does not show attachments or travel time, so none were copied.');
  const moves = copies.map((copy) => ({ ...copy, from: copy.original.event.start, to: copy.fields.start }));
  warnOfNewWeekdays(
    moves.filter(({ isSpaced }) => isSpaced),
    context,
  );
  const rotated = moves.filter(
    ({ from, to, fields, original }) =>
      original.event.rules &&
      fields.rules?.[0]?.frequency === 'weekly' &&
      weekdayOf(dayOf(from)) !== weekdayOf(dayOf(to)),
  );
  if (rotated.length > 0)
    context.warn(`The new series falls on other weekdays than ${titlesText(rotated)}. See its recurrenceRules.`);
  const [oneOff] = moves.filter(({ from, to, fields }) => from !== to && !fields.rules);
  warnIfLongPast('startDate', oneOff?.to, context);
}

export async function planCopy(inputs: Request['input'][], context: Context): Promise<Plan> {
  const scope = await openEvents(context);
  await willReadOccurrences(inputs, context);
  const isRepeat = repeatDetector();
  const requests = await planEach(inputs, async (input) => ({
    input,
    originals: await originalsOf(scope, input, isRepeat),
  }));
  const copies = (await draftCopies(scope, requests)).flat();
  warnOfCopies(scope, copies);
  await warnOfClashes(scope, copies);
  const steps = await planEach(copies, ({ fields, extras }) => createStep(scope, fields, [], extras));
  return { store: scope.store.name, steps };
}
