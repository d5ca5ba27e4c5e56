/** What stands above the days: the meetings under way and next, and the overdue reminders. */
import {
  type AgendaEntry,
  type Block,
  dayIn,
  dueMinutes,
  durationText,
  entryTitle,
  isCalledOff,
} from '../day-layout.ts';
import { blocksOf } from './bars.ts';
import { joinButton } from './card.ts';
import { button, type Child, element, storedText, tinted } from './dom.ts';
import { folded, opener, reminderChip } from './entries.ts';
import { clockText, dayText } from './format.ts';
import type { Scene } from './scene.ts';

const OVERDUE_SHOWN = 5;
const OVERDUE = 'overdue';

function meetingBanner({ entry, from, to }: Block, now: number, scene: Scene): HTMLElement {
  const when = from > now ? `${clockText(from)}, in ${durationText(from - now)}` : `until ${clockText(to)}`;
  const text = [storedText('title', entryTitle(entry)), ' ', element('span', 'when', when)];
  const label = element('strong', '', from > now ? 'Next' : 'Now');
  const parts = [label, opener(entry, scene, 'next', [], ...text), joinButton(entry, scene, 'next')];
  return tinted(element('div', 'next', ...parts), entry.color);
}

/** Every call that is under way, or else the meeting that began last; and then today's next one. */
export function meetings(scene: Scene): HTMLElement[] {
  const { days, today, now, action } = scene;
  const layout = days.find(({ day }) => day === today);
  if (now === undefined || action !== 'agenda' || !layout || layout.covered.from > now) return [];
  const left = blocksOf(layout).filter(({ entry, to }) => to > now && !isCalledOff(entry));
  const begun = left.filter(({ from }) => from <= now);
  const underWay = begun.filter((block) => block.entry.joinUrl || block === begun.at(-1));
  const next = left.filter(({ from }) => from > now).slice(0, 1);
  return [...underWay, ...next].map((block) => meetingBanner(block, now, scene));
}

export function overdue(scene: Scene): Child {
  const { layout, ticks, agenda, readOverdue, unfolded } = scene;
  if (layout.overdueCount === 0) return false;
  const when = (entry: AgendaEntry, day = dayIn(entry.dueDate ?? '')): string | undefined =>
    day === dayIn(agenda.now) && dueMinutes(entry) !== undefined
      ? undefined
      : dayText(day, { day: 'numeric', month: 'short' });
  const chips = layout.overdue
    .toSorted(({ dueDate: a = '' }, { dueDate: b = '' }) => Number(a > b) - Number(a < b))
    .map((entry) => reminderChip(entry, scene, when(entry)));
  const open = layout.overdueCount - layout.overdue.filter((entry) => ticks?.isDone(entry)).length;
  // The agenda lists only the most pressing, so the rest have to be read.
  const unlisted = layout.overdueCount - chips.length;
  const readRest = (): void => {
    unfolded.add(OVERDUE);
    readOverdue?.();
  };
  const more = readOverdue
    ? button('link', { key: OVERDUE }, readRest, `+${unlisted} more`)
    : element('span', 'time', `and ${unlisted} not listed here`);
  return element(
    'div',
    ['overdue', open === 0 && 'cleared'],
    element('strong', '', open > 0 ? `${open} overdue` : 'Nothing overdue'),
    ...(unlisted > 0 ? [...chips, more] : folded(chips, OVERDUE_SHOWN, OVERDUE, scene)),
  );
}
