/** The gate's steps for planned changes to a series: one for each piece. */
import type { Applied, Step } from '../../../core/gate/plan.ts';
import type { ResultRecord } from '../../../core/results/envelope.ts';
import { dayOf, formatMoment, formatOptional, wallDay } from '../../../core/time/moment.ts';
import { eventPatchBetween } from '../../../model/patch.ts';
import { changesAnything, contentOf, type SeriesChange } from '../../../model/series/change.ts';
import { isSkippedByClocks } from '../../../model/series/clock-change.ts';
import { partFrom } from '../../../model/series/cut.ts';
import { haveSameTitle } from '../../../model/series/pieces.ts';
import { asWhole, occurrenceAt, repeats, type Series, slotStarting, startAt } from '../../../model/series/series.ts';
import type { CalendarEvent } from '../../../model/types.ts';
import type { SavedSeries } from '../../../stores/store.ts';
import type { EventScope } from '../../collections/scope.ts';
import { attendeeConsent } from '../../items/consent.ts';
import { changedFields, checkGone, checkSaved, evenIfPartial } from '../../items/read-back.ts';
import { isOwnChange } from '../people/consent.ts';
import { withinGuestRights } from '../people/guest-rights.ts';
import { writtenRecord } from '../record.ts';
import type { Selection } from '../write/target.ts';
import { editWarnings, effectInWords, piecesWarning } from './effect.ts';
import { type ReachedSeries, selectionOf } from './reach.ts';

const PARTS_UNDO_LOSS = 'On this store, undo may bring deleted occurrences back as events of their own.';

/** The series as a record shows it. One that stops repeating is its one occurrence. */
function shown(series: Series): CalendarEvent {
  return repeats(series) ? asWhole(series) : { ...occurrenceAt(series, series.anchor), isDetached: undefined };
}

/** The part of the piece that the change is about. */
export function reachedPart({ before, cut }: SeriesChange): Series {
  return cut === undefined ? before : partFrom(before, cut);
}

function labelOf(scope: EventScope, { before, cut }: SeriesChange): string {
  const label = scope.label(before.fields);
  return cut === undefined
    ? `every occurrence of the ${label}`
    : `the ${label}, from ${formatMoment(startAt(before, cut))} on`;
}

/** People can be invited to a single occurrence, so a write to several must look at them all. */
function consentFor({ fields, edits }: Series): ReturnType<typeof attendeeConsent> {
  return attendeeConsent(fields, ...edits.map((edit) => edit.fields));
}

function requireFeatures(scope: EventScope, { before, after, cut, later }: SeriesChange): void {
  const result = later ?? after;
  if (cut !== undefined || (after && after.deleted.length > before.deleted.length))
    scope.requireFeature('occurrenceWrites', 'a change to part of a series');
  if (!result) scope.requireFeature('seriesRemoval', 'deleting a series');
  else if (!repeats(result)) scope.requireFeature('seriesRemoval', 'clearing recurrence');
  if (result?.rules.some(({ weekStart }) => weekStart))
    scope.requireFeature('weekStart', 'this move of a series that skips weeks');
  if (result && repeats(result) && isSkippedByClocks(result, result.anchor))
    scope.requireFeature(
      'skippedStart',
      `a series that starts on ${wallDay(result.anchor)}, when the clocks skip its time`,
    );
}

/** Saves the change. Gives where the series is now, and the records and journal targets of the events that it made. */
async function save(scope: EventScope, change: SeriesChange): Promise<[SavedSeries, Applied, stopped?: string]> {
  const [saved, stopped] = await evenIfPartial(
    scope.store.saveSeries(change),
    ({ id }: CalendarEvent): SavedSeries => ({ id, ownIds: [] }),
  );
  const { id, laterId, ownIds, warnings } = saved;
  warnings?.forEach(scope.context.warn);
  const own = ownIds.length > 0 ? await scope.store.get(ownIds.map((each) => ({ id: each }))) : [];
  const created = [...(laterId ? [laterId] : []), ...ownIds].map((each) => ({
    recorder: scope.itemRecorder,
    ref: { id: each },
  }));
  const records = own.map((event) => ({ ...writtenRecord(scope, event), result: 'set apart' }));
  return [saved, { records, created, movedTo: id === undefined ? undefined : { id } }, stopped];
}

function commonParts(
  scope: EventScope,
  change: SeriesChange,
): Pick<Step, 'label' | 'before' | 'effect' | 'basis' | 'touches' | 'changesNothing'> {
  const { before, after, later, effect } = change;
  return {
    label: labelOf(scope, change),
    before: writtenRecord(scope, asWhole(reachedPart(change))),
    effect: effectInWords(effect),
    basis: [before, after, later].map((series) => series && contentOf(series)),
    touches: [{ recorder: scope.itemRecorder, ref: { id: before.fields.id } }],
    changesNothing: !changesAnything(change),
  };
}

/** A step that only takes occurrences away. `record` is what its reply says beside the id. */
async function deleteStep(scope: EventScope, change: SeriesChange, record: ResultRecord): Promise<Step> {
  const { before, after, cut, effect } = change;
  const { id } = before.fields;
  const common = commonParts(scope, change);
  const { consent, irreversible } = consentFor(before);
  const partLosses = cut === undefined && scope.store.cannotRestore ? [PARTS_UNDO_LOSS] : [];
  const losses = [
    ...(await scope.checkWrite(asWhole(before), undefined)),
    ...(after ? partLosses : scope.deletionLosses),
  ];
  return {
    ...common,
    verb: 'delete',
    label: after && cut === undefined ? `occurrences of the ${scope.label(before.fields)}` : common.label,
    consent,
    irreversible: [...irreversible, ...losses],
    async apply(): Promise<Applied> {
      if (common.changesNothing) return { records: [{ id }] };
      const [, { records, ...applied }] = await save(scope, change);
      const lastGone = effect.gone.at(-1)?.occurrence;
      const rest = await scope.store.series(
        id,
        lastGone === undefined || cut !== undefined ? undefined : dayOf(lastGone),
      );
      const left = rest
        ? effect.gone.slice(0, 100).filter(({ occurrence = 0 }) => slotStarting(rest, occurrence) !== undefined)
        : [];
      const occurrenceDate = formatOptional(cut === undefined ? undefined : startAt(before, cut));
      const own = { id, occurrenceDate, ...record, effect: common.effect };
      return { ...applied, records: [own, ...records], failure: checkGone(left) };
    },
  };
}

function splitWarning({ store }: EventScope, before: CalendarEvent, after: CalendarEvent): string {
  const staysJoined = store.relatives !== undefined || haveSameTitle(before.title, after.title);
  const parted = ' Only a title joins pieces on this store, so from now on the two are changed one by one.';
  return `The series was split: this and later occurrences now have the id in the record.${staysJoined ? '' : parted}`;
}

async function updateStep(
  scope: EventScope,
  change: SeriesChange,
  result: Series,
  selection: Selection,
): Promise<Step> {
  const common = commonParts(scope, change);
  const part = reachedPart(change);
  const [current, wanted] = [asWhole(part), shown(result)];
  const [before, after] = [writtenRecord(scope, current), writtenRecord(scope, wanted)];
  const asked = changedFields(before, after).filter((name) => name !== 'occurrenceDate');
  const patch = eventPatchBetween(current, wanted);
  const isOwn = !common.effect && asked.length > 0 && isOwnChange(scope, selection, patch);
  const { consent, irreversible } = isOwn ? attendeeConsent() : consentFor(change.before);
  const losses = common.changesNothing ? [] : await scope.checkWrite(current, wanted);
  return {
    ...common,
    verb: 'update',
    after,
    consent,
    irreversible: [...irreversible, ...losses],
    async apply(): Promise<Applied> {
      if (common.changesNothing) return { records: [before], changed: [] };
      const [saved, { records, ...applied }, stopped] = await save(scope, change);
      const id = saved.laterId ?? saved.id ?? current.id;
      const series = await scope.store.series(id);
      const [event] = series ? [asWhole(series)] : await scope.store.get([{ id }]);
      const record = event ? writtenRecord(scope, event) : { id };
      if (change.later) scope.context.warn(splitWarning(scope, current, wanted));
      const changed = changedFields(before, record).filter((name) => name !== 'occurrenceDate');
      return {
        ...applied,
        records: [{ ...record, effect: common.effect }, ...records],
        changed: changed.length > 0 ? changed : ['occurrences'],
        failure: checkSaved(after, record, asked, stopped),
      };
    },
  };
}

export interface PieceStep {
  change: SeriesChange;
  step: Step;
}

/**
 * One step for each piece that changes, or if none does, one that says so. With `deletion`, the call is a delete, and
 * that is what its records say.
 */
export async function pieceSteps(
  scope: EventScope,
  { own }: ReachedSeries,
  all: SeriesChange[],
  deletion?: ResultRecord,
): Promise<PieceStep[]> {
  const changing = all.filter(changesAnything);
  if (changing.some(({ before }) => before !== own)) scope.context.warn(piecesWarning(changing));
  const steps: PieceStep[] = [];
  for (const change of changing.length > 0 ? changing : all.filter(({ before }) => before === own)) {
    requireFeatures(scope, change);
    editWarnings(change.effect).forEach(scope.context.warn);
    const selection: Selection = {
      ...selectionOf(scope, change.before),
      reach: change.cut === undefined ? 'series' : 'future',
    };
    const result = change.cut === undefined ? change.after : change.later;
    const step = await (result && !deletion
      ? updateStep(scope, change, result, selection)
      : deleteStep(scope, change, deletion ?? { result: 'deleted' }));
    steps.push({ change, step: withinGuestRights(scope, selection, step) });
  }
  return steps;
}
