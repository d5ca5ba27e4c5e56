/** The days one below the other, for a narrow panel. Nothing is cut here. */

import { counted } from '../../../core/plural.ts';
import { type DayLayout, dueMinutes } from '../day-layout.ts';
import { axisOf, type Span } from './axis.ts';
import { type Bar, barsOf, blocksOf } from './bars.ts';
import { joinButton } from './card.ts';
import { element, styled, tinted } from './dom.ts';
import {
  barButton,
  daySection,
  eventBlock,
  foldButton,
  folded,
  freeBlock,
  gapsShown,
  isBlank,
  reminderChip,
} from './entries.ts';
import { clockText, dayText } from './format.ts';
import type { Scene } from './scene.ts';
import { strip, stripScale } from './strip.ts';

const UNTIMED_REMINDERS = 8;
const RAILS = 3;
const PAST = 'past days';

function timedRows(layout: DayLayout, scene: Scene): HTMLElement[] {
  const { day, due } = layout;
  const now = day === scene.today ? scene.now : undefined;
  const timed = [
    ...(now === undefined ? [] : [{ at: now, node: element('div', 'now', clockText(now)) }]),
    ...blocksOf(layout).map((block) => {
      const join = now !== undefined && block.to > now && joinButton(block.entry, scene, day);
      return { at: block.from, node: element('div', 'row', eventBlock(block, day, scene), join) };
    }),
    ...due.flatMap((entry) => {
      const at = dueMinutes(entry);
      return at === undefined ? [] : { at, node: reminderChip(entry, scene) };
    }),
    ...gapsShown(layout, scene).map((gap) => ({ at: gap.from, node: freeBlock(gap, scene) })),
  ];
  return timed.sort((a, b) => a.at - b.at).map(({ node }) => node);
}

/** A bar is named on its first day, and runs on as a rail down the edge of its other days. */
function dayList(days: DayLayout[], layout: DayLayout, bars: Bar[], axis: Span, scene: Scene): HTMLElement {
  const index = days.indexOf(layout);
  const here = bars.filter(({ first, last }) => first <= index && index <= last);
  const rails = here
    .filter(({ first, last, lane }) => last > first && lane < RAILS)
    .map(({ entry, lane }) => tinted(styled(element('div', 'rail'), { lane }), entry.color));
  const untimed = layout.due.filter((entry) => dueMinutes(entry) === undefined);
  const isKnownEmpty = scene.action === 'agenda' && !scene.agenda.nextCursor;
  const entries = isBlank(layout, scene)
    ? [element('p', 'nothing', isKnownEmpty ? 'Nothing planned' : '–')]
    : [
        ...here.filter(({ first }) => first === index).map((bar) => barButton(bar, days, scene)),
        ...folded(
          untimed.map((entry) => reminderChip(entry, scene)),
          UNTIMED_REMINDERS,
          `lane ${layout.day}`,
          scene,
        ),
        ...timedRows(layout, scene),
      ];
  return daySection(
    layout,
    scene,
    ...rails,
    element('div', 'entries', hasStrips(scene) && strip(layout, axis), ...entries),
  );
}

/** Only an agenda holds all of a day's events, so only there does an empty strip mean free. */
function hasStrips({ action, agenda, days }: Scene): boolean {
  return action === 'agenda' && !agenda.nextCursor && days.some(({ events }) => events.length > 0);
}

/** If today is among the days, the list opens there, and the days before it show only their strips. */
export function listView(scene: Scene): HTMLElement {
  const { days, today, unfolded } = scene;
  const past = Math.max(
    0,
    days.findIndex(({ day }) => day === today),
  );
  const isOpen = unfolded.has(PAST);
  const shown = days.slice(isOpen ? 0 : past);
  const axis = axisOf(days, days.flatMap(blocksOf));
  const bars = barsOf(shown);
  const earlier = days
    .slice(0, isOpen ? 0 : past)
    .map((layout) =>
      element('div', 'earlier', element('span', '', dayText(layout.day, { weekday: 'short' })), strip(layout, axis)),
    );
  return element(
    'div',
    'list',
    past > 0 && foldButton(PAST, `${isOpen ? 'Hide' : 'Show'} ${counted(past, 'earlier day')}`, scene),
    ...(hasStrips(scene) ? [stripScale(axis), ...earlier] : []),
    ...shown.map((layout) => dayList(shown, layout, bars, axis, scene)),
  );
}
