import { randomUUID } from 'node:crypto';
import type { Alarm, LocationTrigger } from '../../model/types.ts';
import { type Component, componentsOf, keywordOf, lineOf, newComponent, textOf } from '../format/component.ts';
import type { Document } from '../format/document.ts';
import { type Line, newLine, partsOf } from '../format/line.ts';
import { ifReadable } from '../format/unreadable.ts';
import { formatDuration, formatWall, isDateText, parseLength, totalMs } from '../time/syntax.ts';
import { readStamp } from '../time/values.ts';
import { placeAt, placeKey, placeLine, readPlace } from './place.ts';

/** How far an item's start and end lie from the time that the model's offsets count from, in milliseconds. */
export interface AlarmBase {
  start: number;
  end: number;
  document: Document;
}

/** Apple's trigger for an alarm that has no time. */
const NO_TIME = Date.UTC(1976, 3, 1, 0, 55, 45);
const TYPES = ['audio', 'procedure', 'email'] as const;

function readTrigger(alarm: Component): LocationTrigger | undefined {
  const word = keywordOf(alarm, 'X-APPLE-PROXIMITY') || keywordOf(alarm, 'PROXIMITY');
  if (word !== 'ARRIVE' && word !== 'DEPART') return undefined;
  const [standard] = componentsOf(alarm, 'VLOCATION');
  const geo = standard ? keywordOf(standard, 'URL') : '';
  const place =
    readPlace(alarm) ?? placeAt((standard && textOf(standard, 'NAME')) ?? '', geo, /;U=([\d.]+)/.exec(geo)?.[1]);
  return { ...place, proximity: word === 'ARRIVE' ? 'enter' : 'leave' };
}

function readTiming(alarm: Component, base: AlarmBase): Alarm | undefined {
  const trigger = readTrigger(alarm);
  if (trigger) return { trigger };
  const line = lineOf(alarm, 'TRIGGER');
  if (!line) return undefined;
  const { parameters, value } = partsOf(line);
  if (isDateText(value)) {
    const at = readStamp(alarm, 'TRIGGER', base.document);
    return at === undefined || at === NO_TIME ? undefined : { at };
  }
  const from = parameters.RELATED?.toUpperCase() === 'END' ? base.end : base.start;
  return ifReadable(() => ({ offset: (from + totalMs(parseLength(value))) / 1000 }));
}

/** Returns undefined for an alarm that can never go off. */
function readAlarm(alarm: Component, base: AlarmBase): Alarm | undefined {
  const action = keywordOf(alarm, 'ACTION').toLowerCase();
  const timing = action === 'none' ? undefined : readTiming(alarm, base);
  const type = TYPES.find((name) => name === action);
  return timing && type ? { ...timing, type } : timing;
}

/** Whether the component has an alarm that is meant to go off, at a time that cannot be read. */
export function hasUnreadableAlarm(component: Component, document: Document): boolean {
  return componentsOf(component, 'VALARM').some(
    (alarm) =>
      keywordOf(alarm, 'ACTION') !== 'NONE' &&
      !readTiming(alarm, { start: 0, end: 0, document }) &&
      readStamp(alarm, 'TRIGGER', document) !== NO_TIME,
  );
}

export function readAlarms(component: Component, base: AlarmBase): Alarm[] | undefined {
  const alarms = componentsOf(component, 'VALARM').flatMap((alarm) => readAlarm(alarm, base) ?? []);
  return alarms.length > 0 ? alarms : undefined;
}

function timingLines({ offset = 0, at, trigger }: Alarm, isToDo: boolean): Line[] {
  const absolute = (instant: number): Line => newLine('TRIGGER', formatWall(instant, 'utc'), { VALUE: 'DATE-TIME' });
  if (trigger) {
    const proximity = newLine('X-APPLE-PROXIMITY', trigger.proximity === 'enter' ? 'ARRIVE' : 'DEPART');
    return [absolute(NO_TIME), proximity, placeLine(trigger)];
  }
  if (at !== undefined) return [absolute(at)];
  return [newLine('TRIGGER', formatDuration(offset * 1000), { RELATED: isToDo ? 'END' : undefined })];
}

function newAlarm(alarm: Alarm, isToDo: boolean): Component {
  const uid = randomUUID().toUpperCase();
  return newComponent('VALARM', [
    newLine('UID', uid),
    newLine('X-WR-ALARMUID', uid),
    newLine('ACTION', (alarm.type ?? 'display').toUpperCase()),
    ...(alarm.type === 'email' ? [newLine('SUMMARY', 'Reminder')] : []),
    ...(alarm.type === 'audio' ? [] : [newLine('DESCRIPTION', 'Reminder')]),
    ...timingLines(alarm, isToDo),
  ]);
}

function alarmKey({ offset, at, trigger, type }: Alarm): string {
  return JSON.stringify([offset, at, type, trigger?.proximity, placeKey(trigger)]);
}

/** An alarm that does not change keeps its lines, and so does an alarm that the model does not show. */
export function setAlarms(component: Component, alarms: Alarm[], base: AlarmBase): void {
  const old = new Set<unknown>();
  const unused = new Map<string, Component[]>();
  for (const candidate of componentsOf(component, 'VALARM')) {
    const alarm = readAlarm(candidate, base);
    if (!alarm) continue;
    old.add(candidate);
    const key = alarmKey(alarm);
    if (!unused.has(key)) unused.set(key, []);
    unused.get(key)?.push(candidate);
  }
  const wanted = alarms.map(
    (alarm) => unused.get(alarmKey(alarm))?.shift() ?? newAlarm(alarm, component.name === 'VTODO'),
  );
  component.children = component.children.flatMap((node) => (old.has(node) ? (wanted.shift() ?? []) : node));
  component.children.push(...wanted);
}
