/** The days' name, what they hold in all, and the buttons that lead to other days. */

import { counted } from '../../../core/plural.ts';
import { type AgendaEntry, DAY_MINUTES, dayIn, durationText } from '../day-layout.ts';
import { button, type Child, element } from './dom.ts';
import { gapsShown } from './entries.ts';
import { clocksText, dateText, daysText } from './format.ts';
import type { Jump } from './navigation.ts';
import type { Scene } from './scene.ts';

export function eventsShown({ days }: Scene): AgendaEntry[] {
  return [...new Set(days.flatMap(({ allDay, events }) => [...allDay, ...events.map(({ entry }) => entry)]))];
}

/** A note of the hours covered, if the days are not covered whole. */
function coverage({ days, agenda: { window } }: Scene): string | false {
  const [first, last] = [days[0], days.at(-1)];
  if (!first || !last || (first.covered.from === 0 && last.covered.to === DAY_MINUTES)) return false;
  if (first === last) return `Only ${clocksText(first.covered.from, first.covered.to)}`;
  return `Only ${dateText(window.startDate)} – ${dateText(window.endDate)}`;
}

function summary(scene: Scene): HTMLElement {
  const { agenda, days, ticks } = scene;
  const events = eventsShown(scene).length;
  const due = days.flatMap((day) => day.due).filter((entry) => !ticks?.isDone(entry)).length;
  const free = days.flatMap((day) => gapsShown(day, scene)).reduce((sum, { from, to }) => sum + to - from, 0);
  const conflicts = agenda.records.filter(
    ({ kind, startDate = '' }) => kind === 'conflict' && days.some(({ day }) => day === dayIn(startDate)),
  ).length;
  const zone = String(agenda.timezone ?? '').replaceAll('_', ' ');
  const fact = (text: string | false, classes = ''): Child => text && element('span', classes, text);
  return element(
    'p',
    'summary',
    fact(coverage(scene), 'strong'),
    fact(zone !== '' && `Times in ${zone}`, 'strong'),
    fact(events > 0 && counted(events, 'event')),
    fact(due > 0 && `${due} due`),
    fact(free > 0 && `${durationText(free)} free`),
    fact(conflicts > 0 && counted(conflicts, 'conflict'), 'alert'),
  );
}

function navigation({ days, goTo }: Scene): Child {
  const control = (move: Jump & string, label: string, name = label, isPressed?: boolean): Child => {
    const go = goTo(move);
    const node = go && button('', { key: move, name }, go, label);
    if (node && isPressed !== undefined) node.ariaPressed = String(isPressed);
    return node;
  };
  const views = [control('day', 'Day', 'Day', days.length === 1), control('week', 'Week', 'Week', days.length > 1)];
  const steps = [control('earlier', '‹', 'Earlier'), control('today', 'Today'), control('later', '›', 'Later')];
  const sets = [views, steps].filter((set) => set.every(Boolean)).map((set) => element('div', '', ...set));
  return sets.length > 0 && element('nav', '', ...sets);
}

export function header(scene: Scene): HTMLElement {
  const first = scene.days[0]?.day ?? dayIn(scene.agenda.window.startDate);
  const title = element('h1', '', daysText(first, scene.days.at(-1)?.day ?? first));
  return element('header', '', element('div', '', title, summary(scene)), navigation(scene));
}
