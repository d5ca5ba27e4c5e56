/** Lets a test of a store change a series in one call, as `{ id }` or `{ id, occurrence, future: true }`. */
import { notFound } from '../../src/core/errors.ts';
import { applyPatch } from '../../src/model/patch.ts';
import { changesAnything } from '../../src/model/series/change.ts';
import { planDeletion } from '../../src/model/series/plan-delete.ts';
import { planUpdating } from '../../src/model/series/plan-update.ts';
import { firstSlot, scheduledAt, slotStarting } from '../../src/model/series/series.ts';

async function positionOf(store, { id, occurrence, future }) {
  const piece = occurrence === undefined || future ? await store.series(id) : undefined;
  const slot = piece && (future ? slotStarting(piece, occurrence) : firstSlot(piece));
  if (piece && slot === undefined) throw notFound('Event', id);
  return piece && { piece, slot };
}

async function update(store, target, patch) {
  const named = await positionOf(store, target);
  if (!named) return store.update(target, patch);
  const { rules, start: _start, end: _end, timeZone: _zone, ...details } = patch;
  const { start, end, timeZone } = applyPatch(scheduledAt(named.piece, named.slot), patch);
  const times = { start, end, timeZone };
  const [change] = planUpdating(
    [named.piece],
    {
      named,
      isFromNamed: target.future,
      isNamedOutright: target.future,
      times: patch.start === undefined ? undefined : { scheduled: times, own: times, shift: {}, setsTimeOfDay: true },
      repeat: rules === undefined ? undefined : { rules: rules ?? [], end: rules?.[0] },
      withDetails: (event, planned) => applyPatch({ ...event, ...planned }, details),
    },
    Date.now(),
  );
  const saved = await store.saveSeries(change);
  const id = saved.laterId ?? saved.id;
  const [first] = await store.get([{ id }]);
  // A change that changes nothing does not split the series, so the named occurrence is still where it was.
  const occurrence = changesAnything(change) ? first.occurrence : target.occurrence;
  const [shown] = target.future && occurrence ? await store.get([{ id, occurrence }]) : [];
  return { ...saved, event: shown ?? first };
}

async function remove(store, target) {
  const from = target.future && (await positionOf(store, target));
  if (!from) return store.delete(target);
  return store.saveSeries(planDeletion([from.piece], from, Date.now())[0]);
}

export function withPlanner(store) {
  const own = { update: (...args) => update(store, ...args), delete: (target) => remove(store, target) };
  return new Proxy(store, {
    get: (_, name) => own[name] ?? (typeof store[name] === 'function' ? store[name].bind(store) : store[name]),
  });
}
