/** One event, reminder or gap, and the parts of a day that the grid and the list share. */
import type { Day } from '../../../core/time/moment.ts';
import {
  type AgendaEntry,
  attendanceOf,
  type Block,
  continuationOf,
  type DayLayout,
  dueMinutes,
  durationText,
  entryTitle,
  isCalledOff,
  isUrgent,
} from '../day-layout.ts';
import type { Bar } from './bars.ts';
import { openCard, stateLabels } from './card.ts';
import { button, type Child, element, storedText, tinted } from './dom.ts';
import { clocksText, clockText, dayText, weekdayClockText, whenText } from './format.ts';
import type { Scene } from './scene.ts';

function keyOf({ id, startDate, dueDate }: AgendaEntry): string {
  return `${id} ${startDate ?? dueDate}`;
}

/** A button that opens the entry's card. */
export function opener(
  entry: AgendaEntry,
  scene: Scene,
  where: string,
  classes: (string | false | undefined)[],
  ...children: Child[]
): HTMLElement {
  const key = `${where} ${keyOf(entry)}`;
  const node = button(classes, { key }, (beside) => void openCard(entry, scene, beside), ...children);
  node.title = [entryTitle(entry), whenText(entry), ...stateLabels(entry)].join('\n');
  return tinted(node, entry.color);
}

/** `continues` says whether the event began before what is drawn here, and whether it goes on after. */
function eventButton(
  entry: AgendaEntry,
  { day, kind, continues: [before, after] }: { day: Day; kind: string; continues: [boolean, boolean] },
  scene: Scene,
  ...details: Child[]
): HTMLElement {
  const attendance = attendanceOf(entry);
  const isLoose = attendance || (!entry.isAllDay && ['free', 'tentative'].includes(entry.availability ?? ''));
  const classes = [
    'event',
    kind,
    entry.hasConflict && 'conflict',
    isLoose && 'loose',
    isCalledOff(entry) && 'off',
    before && 'from-before',
    after && 'goes-on',
  ];
  const title = storedText('title', entryTitle(entry));
  return opener(entry, scene, day, classes, title, ...details, attendance && element('span', 'state', attendance));
}

export function barButton({ entry, first, last }: Bar, days: DayLayout[], scene: Scene): HTMLElement {
  const [day = '', lastDay = ''] = [days[first]?.day, days[last]?.day];
  const continues: [boolean, boolean] = [continuationOf(entry, day)[0], continuationOf(entry, lastDay)[1]];
  const when = entry.startDate !== entry.endDate && element('span', 'time', whenText(entry));
  return eventButton(entry, { day, kind: 'all-day', continues }, scene, when);
}

function timesOf({ entry, from, to }: Block, day: Day): HTMLElement {
  const { startDate = '', endDate = '' } = entry;
  const [before, after] = continuationOf(entry, day);
  if (before) return element('span', 'time', `${weekdayClockText(startDate)} → ${clockText(to)}`);
  if (after) return element('span', 'time', `${clockText(from)} → ${weekdayClockText(endDate)}`);
  return element('span', 'time', clockText(from), to > from && element('span', 'until', ` – ${clockText(to)}`));
}

export function eventBlock(block: Block, day: Day, scene: Scene): HTMLElement {
  const { entry } = block;
  const location = entry.location ?? entry.locationPreview;
  // A link's host says enough here, and the card has all of it.
  const place = location && storedText('place', /^https?:\/\/([^\s/]+)\S*$/.exec(location)?.[1] ?? location);
  return eventButton(
    entry,
    { day, kind: 'block', continues: continuationOf(entry, day) },
    scene,
    timesOf(block, day),
    place,
  );
}

export function freeBlock({ entry, from, to }: Block, { action }: Scene): HTMLElement {
  const label = element('span', 'title', `${durationText(to - from)} free`);
  // An agenda draws those events itself.
  const during = action === 'free_slots' && entry.during && storedText('during', `During ${entry.during.join(', ')}`);
  const node = element('div', 'free', label, element('span', 'time', clocksText(from, to)), during);
  node.title = clocksText(from, to);
  return node;
}

/** Gaps are worth drawing if any of the days has an event, or when they are what was asked for. */
export function gapsShown({ free }: DayLayout, { action, days }: Scene): Block[] {
  return days.some(({ allDay, events }) => allDay.length + events.length > 0) || action === 'free_slots' ? free : [];
}

function tickBox(entry: AgendaEntry, { ticks }: Scene): HTMLElement {
  if (entry.isProjected) return element('span', 'repeat', '↻');
  if (!ticks) return element('span', 'ring');
  const name = `Complete ${entryTitle(entry)}`;
  const node = button('ring', { key: `tick ${keyOf(entry)}`, name }, () => ticks.toggle(entry));
  return Object.assign(node, {
    role: 'checkbox',
    ariaChecked: String(ticks.isDone(entry)),
    ariaBusy: String(ticks.isPending(entry)),
  });
}

/** `when` takes the place of the time of day. */
export function reminderChip(entry: AgendaEntry, scene: Scene, when?: string): HTMLElement {
  const { ticks } = scene;
  const minutes = dueMinutes(entry);
  const time = when ?? (minutes !== undefined && clockText(minutes));
  const text = opener(
    entry,
    scene,
    'due',
    ['text'],
    isUrgent(entry) && element('b', 'mark', '!'),
    storedText('title', entryTitle(entry)),
    ' ',
    time && element('span', 'time', time),
  );
  // Undo shares the tick box's key, so that the focus goes there when Undo is gone.
  const undo =
    ticks?.canUndo(entry) && button('link', { key: `tick ${keyOf(entry)}` }, () => ticks.toggle(entry), 'Undo');
  const classes = [
    'reminder',
    entry.isOverdue && 'late',
    entry.isProjected && 'projected',
    ticks?.isDone(entry) && 'done',
  ];
  return tinted(element('div', classes, tickBox(entry, scene), element('div', 'body', text, undo)), entry.color);
}

export function foldButton(key: string, label: string, { unfolded, draw }: Scene): HTMLElement {
  const toggle = (): void => {
    if (!unfolded.delete(key)) unfolded.add(key);
    draw();
  };
  return Object.assign(button('link', { key }, toggle, label), { ariaExpanded: String(unfolded.has(key)) });
}

/**
 * The first `most` nodes, and a button for the rest. A single extra node is never folded, since the button would take
 * its room.
 */
export function folded(nodes: HTMLElement[], most: number, key: string, scene: Scene): HTMLElement[] {
  if (nodes.length <= most + 1) return nodes;
  if (scene.unfolded.has(key)) return [...nodes, foldButton(key, 'Show fewer', scene)];
  return [...nodes.slice(0, most), foldButton(key, `+${nodes.length - most} more`, scene)];
}

export function isBlank(layout: DayLayout, scene: Scene): boolean {
  return [layout.allDay, layout.due, layout.events, gapsShown(layout, scene)].every(({ length }) => length === 0);
}

export function daySection({ day }: DayLayout, scene: Scene, ...children: Child[]): HTMLElement {
  const label = [dayText(day, { weekday: 'short' }), ' ', element('b', '', String(Number(day.slice(8))))];
  const open = scene.days.length > 1 && scene.goTo({ day });
  const name = dayText(day, { weekday: 'long', day: 'numeric', month: 'long' });
  const heading = element('h2', '', ...(open ? [button('day-link', { key: day, name }, open, ...label)] : label));
  const classes = ['day', day === scene.today && 'today', day < scene.today && 'past'];
  const section = element('section', classes, heading, ...children);
  section.dataset.day = day;
  return section;
}
