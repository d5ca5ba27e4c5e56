/** The days one below the other, for a narrow panel. */

import { counted } from '../../../core/plural.ts';
import { type DayLayout, dueMinutes } from '../day-layout.ts';
import { joinButton } from './card.ts';
import { element } from './dom.ts';
import {
  allDayChip,
  daySection,
  eventBlock,
  foldButton,
  folded,
  freeBlock,
  gapsShown,
  isBlank,
  reminderChip,
} from './entries.ts';
import { clockText } from './format.ts';
import type { Scene } from './scene.ts';

const UNTIMED_REMINDERS = 8;
const PAST = 'past days';

function dayList(layout: DayLayout, scene: Scene): HTMLElement {
  const { day, allDay, due, events } = layout;
  const now = day === scene.today ? scene.now : undefined;
  const untimed = due.filter((entry) => dueMinutes(entry) === undefined).map((entry) => reminderChip(entry, scene));
  const timed = [
    ...(now === undefined ? [] : [{ at: now, node: element('div', 'now', clockText(now)) }]),
    ...events.map((block) => {
      const join = now !== undefined && block.to > now && joinButton(block.entry, scene, day);
      return { at: block.from, node: element('div', 'row', eventBlock(block, day, scene), join) };
    }),
    ...due.flatMap((entry) => {
      const at = dueMinutes(entry);
      return at === undefined ? [] : { at, node: reminderChip(entry, scene) };
    }),
    ...gapsShown(layout, scene).map((gap) => ({ at: gap.from, node: freeBlock(gap, scene) })),
  ];
  const isKnownEmpty = scene.action === 'agenda' && !scene.agenda.nextCursor;
  const entries = isBlank(layout, scene)
    ? [element('p', 'nothing', isKnownEmpty ? 'Nothing planned' : '–')]
    : [
        ...allDay.map((entry) => allDayChip(entry, day, scene)),
        ...folded(untimed, UNTIMED_REMINDERS, `lane ${day}`, scene),
        ...timed.sort((a, b) => a.at - b.at).map(({ node }) => node),
      ];
  return daySection(layout, scene, element('div', 'entries', ...entries));
}

/** If today is among the days, the list opens there, and the days before it are behind a button. */
export function listView(scene: Scene): HTMLElement {
  const { days, today, unfolded } = scene;
  const past = Math.max(
    0,
    days.findIndex(({ day }) => day === today),
  );
  const isOpen = unfolded.has(PAST);
  const label = `${isOpen ? 'Hide' : 'Show'} ${counted(past, 'earlier day')}`;
  const sections = days.slice(isOpen ? 0 : past).map((day) => dayList(day, scene));
  return element('div', 'list', past > 0 && foldButton(PAST, label, scene), ...sections);
}
