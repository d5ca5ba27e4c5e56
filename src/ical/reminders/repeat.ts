/** Moving a repeating to-do on to its next due date. */
import { type Moment, startOf } from '../../core/time/moment.ts';
import {
  addLine,
  type Component,
  componentsOf,
  copyOf,
  lineOf,
  remove,
  setLine,
  setLines,
  textOf,
} from '../format/component.ts';
import { containersOf } from '../format/document.ts';
import { newLine } from '../format/line.ts';
import { readAlarms } from '../items/alarms.ts';
import { type IcalItem, isOverride } from '../items/item.ts';
import { alignTo, FLOATING, midnight, type Time, timeAt, timeOf } from '../time/clock.ts';
import { countBefore, wallsFrom } from '../time/expand.ts';
import { ruleLine } from '../time/rule.ts';
import { formatWall } from '../time/syntax.ts';
import { readTime, readTimes, timeLine } from '../time/values.ts';
import { isCompleted, readToDo, type ToDo } from './read.ts';

function relatives({ document }: IcalItem, component: Component): Component[] {
  const uid = textOf(component, 'UID');
  return containersOf(document)
    .flatMap((container) => componentsOf(container, 'VTODO'))
    .filter((other) => other !== component && uid !== undefined && textOf(other, 'UID') === uid);
}

/** The due wall times of the instances that these times name. Other programs name an instance by its start. */
function dueWalls({ start }: ToDo, anchor: Time, times: Time[]): number[] {
  const named = start ?? anchor;
  return times.map((time) => alignTo(named, time).wall + anchor.wall - named.wall);
}

/** The instances that stand in the file as to-dos of their own. */
function ownInstances({ item, component }: ToDo): Time[] {
  return relatives(item, component).flatMap((other) => readTime(other, 'RECURRENCE-ID', item.document) ?? []);
}

/** The due wall times of the instances that were deleted, or that stand in the file as to-dos of their own. */
function takenWalls(toDo: ToDo, anchor: Time): number[] {
  return dueWalls(toDo, anchor, [...readTimes(toDo.component, 'EXDATE', toDo.item.document), ...ownInstances(toDo)]);
}

/** The due dates that a repeating to-do skips. */
export function skippedDues(toDo: ToDo): Moment[] | undefined {
  const { due, rules } = toDo;
  const walls = due && rules.length > 0 ? takenWalls(toDo, due) : [];
  return due && walls.length > 0 ? walls.map((wall) => due.clock.toMoment(wall)) : undefined;
}

/** The wall time at which a repeating to-do is due, if the clocks skip it. */
export function scheduledWall({ due, rules }: ToDo): number | undefined {
  const isSkipped = rules.length > 0 && typeof due?.moment === 'number' && due.clock.toWall(due.moment) !== due.wall;
  return isSkipped ? due.wall : undefined;
}

export function setSkippedDues(toDo: ToDo, dues: Moment[]): void {
  const { component, due, start = due } = toDo;
  if (!due || !start) return;
  const listed = dueWalls(toDo, due, ownInstances(toDo));
  const walls = dues
    .map((skipped) => alignTo(due, timeOf(skipped, due.clock)).wall)
    .filter((wall) => !listed.includes(wall));
  setLines(
    component,
    'EXDATE',
    walls.map((wall) => timeLine('EXDATE', timeAt(wall + start.wall - due.wall, start.clock))),
  );
}

/** The wall time of the instance after the one that is due, if there is one. */
export function nextWall(toDo: ToDo): number | undefined {
  const anchor = toDo.due ?? toDo.start;
  if (!anchor || toDo.rules.length === 0) return undefined;
  const taken = new Set(takenWalls(toDo, anchor));
  for (const wall of wallsFrom(toDo.rules, anchor.wall + 1000)) if (!taken.has(wall)) return wall;
  return undefined;
}

/** Moves a to-do to the due date at `wall`. Its start and absolute alarms shift with it, and COUNT goes down. */
export function advance(toDo: ToDo, wall: number): void {
  const { component, due, start, rules, alarmBase } = toDo;
  const anchor = due ?? start;
  if (!anchor) return;
  const shift = wall - anchor.wall;
  if (due && lineOf(component, 'DUE')) setLine(component, timeLine('DUE', timeAt(wall, due.clock)));
  if (start) {
    const by = start.clock.kind === 'date' ? midnight(wall) - midnight(anchor.wall) : shift;
    setLine(component, timeLine('DTSTART', timeAt(start.wall + by, start.clock)));
  }
  for (const alarm of componentsOf(component, 'VALARM')) {
    const at = readAlarms({ name: '', children: [alarm] }, alarmBase)?.[0]?.at;
    if (at === undefined) continue;
    const moved = anchor.clock.toWall(at) + shift;
    const instant = startOf(timeAt(moved, anchor.clock.kind === 'date' ? FLOATING : anchor.clock).moment);
    setLine(alarm, newLine('TRIGGER', formatWall(instant, 'utc'), { VALUE: 'DATE-TIME' }));
    remove(alarm, 'ACKNOWLEDGED');
  }
  if (!rules.some((rule) => rule.count)) return;
  const lines = rules.flatMap((rule) => {
    const left = rule.count && rule.count - countBefore(rule, wall);
    return left === 0 ? [] : ruleLine({ ...rule.parts, COUNT: left?.toString() });
  });
  setLines(component, 'RRULE', lines);
}

/**
 * A to-do at its first open instance. eM Client and Thunderbird leave a series at its first date and list the instances
 * that are done, so it is moved past them: in the file if `inPlace`, or else in a copy.
 */
export function currentToDo(item: IcalItem, inPlace = false): ToDo {
  const stored = readToDo(item);
  const anchor = stored.due ?? stored.start;
  if (!anchor || stored.rules.length === 0 || isCompleted(stored.component)) return stored;
  if (!takenWalls(stored, anchor).includes(anchor.wall)) return stored;
  const wall = nextWall(stored);
  const component = inPlace ? stored.component : copyOf(stored.component);
  if (wall === undefined) setLine(component, newLine('STATUS', 'COMPLETED'));
  else advance({ ...stored, component }, wall);
  return readToDo(item, component);
}

/** Call this before an instance leaves its file, so that its series does not fall due on that date again. */
export function excludeFromSeries(item: IcalItem): void {
  const { component } = readToDo(item);
  const instance = readTime(component, 'RECURRENCE-ID', item.document);
  const series = instance && relatives(item, component).find((other) => !isOverride(other));
  if (series) addLine(series, timeLine('EXDATE', instance));
}
