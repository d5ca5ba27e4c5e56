/** The whole page, from top to bottom. */
import { type AgendaEntry, dayIn, dueMinutes, durationText, entryTitle, isCalledOff } from '../day-layout.ts';
import { joinButton } from './card.ts';
import { button, type Child, element, storedText, tinted } from './dom.ts';
import { folded, isBlank, opener, reminderChip } from './entries.ts';
import { clockText, dateText, dayText } from './format.ts';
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

const OVERDUE_SHOWN = 5;
/** A meeting that began up to so many minutes ago comes before the next one. */
const JUST_BEGUN = 10;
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

/** Today's next meeting, or the one that is under way. */
function upNext(scene: Scene): Child {
  const { days, today, now, action } = scene;
  if (now === undefined || action !== 'agenda') return false;
  const layout = days.find(({ day }) => day === today);
  if (!layout || layout.covered.from > now) return false;
  const left = layout.events.filter(({ entry, to }) => to > now && !isCalledOff(entry));
  const next = left.find(({ from }) => from >= now - JUST_BEGUN) ?? left.at(-1);
  if (!next) return false;
  const { entry, from, to } = next;
  const when = from > now ? `${clockText(from)}, in ${durationText(from - now)}` : `until ${clockText(to)}`;
  const text = [storedText('title', entryTitle(entry)), ' ', element('span', 'when', when)];
  const label = element('strong', '', from > now ? 'Next' : 'Now');
  const banner = element(
    'div',
    'next',
    label,
    opener(entry, scene, 'next', [], ...text),
    joinButton(entry, scene, 'next'),
  );
  return tinted(banner, entry.color);
}

function overdue(scene: Scene): Child {
  const { layout, ticks, agenda } = scene;
  if (layout.overdueCount === 0) return false;
  const when = (entry: AgendaEntry, day = dayIn(entry.dueDate ?? '')): string | undefined =>
    day === dayIn(agenda.now) && dueMinutes(entry) !== undefined
      ? undefined
      : dayText(day, { day: 'numeric', month: 'short' });
  const chips = layout.overdue.map((entry) => reminderChip(entry, scene, when(entry)));
  const open = layout.overdueCount - layout.overdue.filter((entry) => ticks?.isDone(entry)).length;
  const unlisted = layout.overdueCount - chips.length;
  return element(
    'div',
    ['overdue', open === 0 && 'cleared'],
    element('strong', '', open > 0 ? `${open} overdue` : 'Nothing overdue'),
    ...(unlisted > 0 ? chips : folded(chips, OVERDUE_SHOWN, 'overdue', scene)),
    unlisted > 0 && element('span', 'time', `+${unlisted} more`),
  );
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
  return element('footer', '', ...keys, asOf);
}

export function pageView(scene: Scene, problem?: Problem): HTMLElement[] {
  const parts = [
    header(scene),
    problem && notice(problem, 'alert'),
    ...notices(scene),
    upNext(scene),
    overdue(scene),
    ...body(scene),
    footer(scene),
  ];
  return parts.filter((part) => part instanceof HTMLElement);
}
