import type { Patch } from '../../model/patch.ts';
import type { Reminder, ReminderFields } from '../../model/types.ts';
import { type Component, keywordOf, lineOf, remove, setLine, setLines } from '../format/component.ts';
import { newLine } from '../format/line.ts';
import { readAlarms, setAlarms } from '../items/alarms.ts';
import { setTexts } from '../items/fields.ts';
import { duplicate, type IcalItem, newItem, touch } from '../items/item.ts';
import { clockFor, sameClock, timeOf } from '../time/clock.ts';
import { ruleLine, sameRules, setRules, toModel, untilDayText } from '../time/rule.ts';
import { setTime, stampLine } from '../time/values.ts';
import { FLAG, isCompleted, NO_ANCHOR, readToDo, type ToDo } from './read.ts';
import { advance, currentToDo, nextWall, setSkippedDues, skippedDues } from './repeat.ts';

type Change = Patch<ReminderFields & Pick<Reminder, 'skippedDues'>>;

function setTimes({ item, component, due, start }: ToDo, patch: Change): void {
  if (patch.due === undefined && patch.start === undefined && patch.timeZone === undefined) return;
  const timed = [due, start].find((time) => time && time.clock.kind !== 'date')?.clock;
  const write = (name: string, old: ToDo['due'], wanted: Change['due']): void => {
    const moment = wanted === undefined ? old?.moment : wanted;
    if (moment === undefined || moment === null) {
      remove(component, name);
      return;
    }
    const clock = clockFor(moment, patch.timeZone, old && old.clock.kind !== 'date' ? old.clock : timed);
    setTime(component, name, timeOf(moment, clock), item.document);
  };
  write('DTSTART', start, patch.start);
  write('DUE', due, patch.due);
  remove(component, 'DURATION');
}

function setRepeat(before: ToDo, after: ToDo, patch: Change): void {
  const anchor = after.due ?? after.start ?? NO_ANCHOR;
  if (patch.rules !== undefined && !sameRules(patch.rules ?? [], before.rules)) {
    setRules(after.component, patch.rules ?? [], anchor, before.rules);
    return;
  }
  // The last day stays what it was, whatever the new time of day or zone.
  const moved = before.rules.some(
    ({ until, start }) => until !== undefined && (start.wall !== anchor.wall || !sameClock(start.clock, anchor.clock)),
  );
  if (!moved) return;
  const lines = before.rules.map((rule) => {
    const { until } = toModel(rule);
    return ruleLine({ ...rule.parts, UNTIL: until && untilDayText(until, anchor.clock) });
  });
  setLines(after.component, 'RRULE', lines);
}

function setFields(before: ToDo, patch: Change): void {
  const { item, component } = before;
  const alarms = patch.alarms === undefined ? readAlarms(component, before.alarmBase) : patch.alarms;
  const skipped = patch.skippedDues === undefined ? skippedDues(before) : (patch.skippedDues ?? []);
  setTexts(component, patch);
  setTimes(before, patch);
  const after = readToDo(item);
  setRepeat(before, after, patch);
  // An EXDATE names an instance by its start, so it is written again when the start or the due date moves.
  const isAffected = [patch.skippedDues, patch.due, patch.start].some((value) => value !== undefined);
  if (skipped && isAffected) setSkippedDues(after, skipped);
  setAlarms(component, alarms ?? [], after.alarmBase);
  if (patch.priority !== undefined && patch.priority !== Number(keywordOf(component, 'PRIORITY'))) {
    setLines(component, 'PRIORITY', patch.priority ? [newLine('PRIORITY', String(patch.priority))] : []);
  }
  if (patch.isFlagged !== undefined) setLines(component, FLAG, patch.isFlagged ? [newLine(FLAG, 'TRUE')] : []);
}

function complete(component: Component, at: Change['completedAt']): void {
  setLine(component, newLine('STATUS', 'COMPLETED'));
  setLine(component, stampLine('COMPLETED', at ?? Date.now()));
  setLine(component, newLine('PERCENT-COMPLETE', '100'));
}

function reopen(component: Component): void {
  setLine(component, newLine('STATUS', 'NEEDS-ACTION'));
  remove(component, 'COMPLETED', 'PERCENT-COMPLETE');
}

export function newReminder(fields: ReminderFields): IcalItem {
  const { item, component } = newItem('VTODO');
  if (fields.isCompleted) complete(component, fields.completedAt);
  else reopen(component);
  setFields(readToDo(item), fields);
  return item;
}

/** Returns the completed copy that a repeating reminder leaves behind. */
export function updateReminder(item: IcalItem, patch: Change): IcalItem | undefined {
  const before = currentToDo(item, true);
  const { component } = before;
  setFields(before, patch);
  touch(component);
  if (isCompleted(component)) {
    if (patch.isCompleted === false) reopen(component);
    else if (typeof patch.completedAt === 'number') complete(component, patch.completedAt);
    else if (patch.completedAt === null && lineOf(component, 'COMPLETED')) {
      setLine(component, newLine('STATUS', 'COMPLETED'));
      remove(component, 'COMPLETED');
    }
    return undefined;
  }
  if (!patch.isCompleted) return undefined;

  const open = readToDo(item);
  const next = nextWall(open);
  if (next === undefined) {
    complete(component, patch.completedAt);
    return undefined;
  }
  const copy = duplicate(item);
  for (const done of copy.components) {
    remove(done, 'RRULE', 'RDATE', 'EXDATE');
    complete(done, patch.completedAt);
  }
  advance(open, next);
  return copy;
}
