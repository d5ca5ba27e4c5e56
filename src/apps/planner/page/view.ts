/** The whole page, from top to bottom. */
import { meetings, overdue } from './banners.ts';
import { button, element, storedText, tinted } from './dom.ts';
import { isBlank } from './entries.ts';
import { dateText } from './format.ts';
import { fitsGrid, grid } from './grid.ts';
import { eventsShown, header } from './header.ts';
import { listView } from './list.ts';
import { MAX_DAYS } from './load.ts';
import { WEEK } from './navigation.ts';
import type { Scene } from './scene.ts';

export interface Problem {
  text: string;
  /** The button that offers a way on. */
  remedy?: { label: string; run(): void };
}

const NOTHING: Record<string, string> = { free_slots: 'No free time was found.', conflicts: 'There are no conflicts.' };

export function notice({ text, remedy }: Problem, role = 'status'): HTMLElement {
  const action = remedy && button('link', { key: 'remedy' }, remedy.run, remedy.label);
  return Object.assign(element('p', ['notice', role], element('span', '', text), action), { role });
}

function notices({ agenda, layout, now, refresh }: Scene): HTMLElement[] {
  const texts = [
    layout.isCut && `Only the first ${MAX_DAYS} days are drawn.`,
    agenda.nextCursor && !layout.isCut && 'This is only part of the result: later entries could not be loaded.',
    ...(agenda.warnings ?? []),
  ];
  const stale = { text: `As of ${dateText(agenda.now)}.`, remedy: refresh && { label: 'Refresh', run: refresh } };
  return [...(now === undefined ? [notice(stale)] : []), ...texts.flatMap((text) => (text ? notice({ text }) : []))];
}

function body(scene: Scene): HTMLElement[] {
  const { days, action, agenda } = scene;
  if (days.every((day) => isBlank(day, scene)))
    return agenda.nextCursor ? [] : [element('p', 'empty', NOTHING[action] ?? 'Nothing is planned.')];
  if (!fitsGrid(scene)) return [listView(scene)];
  return Array.from({ length: Math.ceil(days.length / WEEK) }, (_, index) =>
    grid(days.slice(index * WEEK, (index + 1) * WEEK), scene),
  );
}

function footer(scene: Scene): HTMLElement {
  const calendars = new Map(eventsShown(scene).map((entry) => [`${entry.color} ${entry.calendar}`, entry]));
  const keys = [...calendars.values()].map(({ calendar = '', color }) => tinted(storedText('key', calendar), color));
  const asOf = scene.now !== undefined && element('span', 'as-of', `As of ${dateText(scene.agenda.now)}`);
  const refresh = asOf && scene.refresh && button('link', { key: 'refresh' }, scene.refresh, 'Refresh');
  return element('footer', '', ...keys, asOf, refresh);
}

export function pageView(scene: Scene, problem?: Problem): HTMLElement[] {
  const parts = [
    header(scene),
    problem && notice(problem, 'alert'),
    ...notices(scene),
    ...meetings(scene),
    overdue(scene),
    ...body(scene),
    footer(scene),
  ];
  return parts.filter((part) => part instanceof HTMLElement);
}
