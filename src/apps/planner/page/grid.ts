/** Up to seven days side by side. Position is the truth here: a title that does not fit is cut, and its card has it. */
import type { Block, DayLayout } from '../day-layout.ts';
import { gapsIn } from '../ranges.ts';
import { axisOf, HOUR, hoursOf, placeOn, type Span } from './axis.ts';
import { barsOf, blocksOf } from './bars.ts';
import { groupsOf, LABEL_MINUTES, type OverlapGroup, type Placed } from './columns.ts';
import { element, styled } from './dom.ts';
import {
  barButton,
  daySection,
  eventBlock,
  foldButton,
  folded,
  freeBlock,
  gapsShown,
  reminderChip,
} from './entries.ts';
import { clockText } from './format.ts';
import { WEEK } from './navigation.ts';
import type { Scene } from './scene.ts';

/** Widths in pixels: of the hours' labels, and the least for a day, for a block's times and for one line of all its text. */
const [AXIS, READABLE, ROOMY, WIDE] = [46, 110, 125, 360];
const NARROWEST = 520;
/** An hour's height in pixels. A quarter of either holds one line of text. */
const HOUR_HEIGHT = { usual: 64, longDay: 52 };
const LONG_DAY_HOURS = 14;
const LINE_HEIGHT = 14;
const DUE_SHOWN = 4;
const BAR_LANES_SHOWN = 4;

interface Scale {
  axis: Span;
  pixelsPerMinute: number;
}

function sized(node: HTMLElement, width: number): HTMLElement {
  node.dataset.size = width >= WIDE ? 'wide' : width >= ROOMY ? 'roomy' : 'narrow';
  return node;
}

function blockNode(
  block: Placed,
  columns: number,
  day: string,
  width: number,
  scale: Scale,
  scene: Scene,
): HTMLElement {
  const { from, to, column, span } = block;
  const node = sized(eventBlock(block, day, scene), (width * span) / columns);
  const lines = Math.max(1, Math.floor(((to - from) * scale.pixelsPerMinute - 2) / LINE_HEIGHT));
  node.classList.toggle('one-line', lines === 1);
  node.classList.toggle('sliver', to - from < LABEL_MINUTES);
  return styled(node, { ...placeOn(scale.axis, block), offset: column / columns, share: span / columns, lines });
}

/** An event that takes up no time can lie in a gap, whose label then goes where the event is not. */
function gapNode(gap: Block, groups: OverlapGroup[], width: number, scale: Scale, scene: Scene): HTMLElement {
  const [largest = gap] = gapsIn([gap], groups).sort((a, b) => b.to - b.from - (a.to - a.from));
  const label = `${(largest.from - gap.from) * scale.pixelsPerMinute}px`;
  return styled(sized(freeBlock(gap, scene), width), { ...placeOn(scale.axis, gap), label });
}

function dayColumn(layout: DayLayout, groups: OverlapGroup[], width: number, scale: Scale, scene: Scene): HTMLElement {
  const { day, due } = layout;
  const { now = -1 } = scene;
  const { axis } = scale;
  const showsNow = day === scene.today && now >= axis.from && now < axis.to;
  const chips = due.map((each) => reminderChip(each, scene));
  return daySection(
    layout,
    scene,
    element('div', 'lane', ...folded(chips, DUE_SHOWN * (width >= WIDE ? 3 : 1), `lane ${day}`, scene)),
    element(
      'div',
      'hours',
      ...gapsShown(layout, scene).map((gap) => gapNode(gap, groups, width, scale, scene)),
      ...groups.flatMap(({ blocks, columns }) =>
        blocks.map((each) => blockNode(each, columns, day, width, scale, scene)),
      ),
      showsNow && styled(element('div', 'now'), placeOn(axis, { from: now, to: now })),
    ),
  );
}

function barLanes(days: DayLayout[], scene: Scene): HTMLElement {
  const bars = barsOf(days);
  const key = `bars ${days[0]?.day}`;
  const beyond = bars.filter(({ lane }) => lane >= BAR_LANES_SHOWN).length;
  const isOpen = beyond <= 1 || scene.unfolded.has(key);
  const nodes = bars
    .filter(({ lane }) => isOpen || lane < BAR_LANES_SHOWN)
    .map((bar) => styled(barButton(bar, days, scene), { lane: bar.lane + 1, first: bar.first + 1, end: bar.last + 2 }));
  return element(
    'div',
    'bars',
    ...nodes,
    beyond > 1 && foldButton(key, isOpen ? 'Show fewer' : `+${beyond} more`, scene),
  );
}

/** A day with overlaps gets more of the width, up to double, and a day with nothing gets less. */
function shareOf({ allDay, due, events }: DayLayout, groups: OverlapGroup[]): number {
  if (allDay.length + due.length + events.length === 0) return 0.6;
  return Math.min(2, 0.7 + 0.3 * Math.max(1, ...groups.map(({ columns }) => columns)));
}

/** Whether each day would be wide enough for titles. */
export function fitsGrid({ days, width }: Scene): boolean {
  return width >= Math.max(NARROWEST, AXIS + Math.min(days.length, WEEK) * READABLE);
}

/** Several grids, one above the other, have seven equal columns each, so that the weekdays line up. */
export function grid(days: DayLayout[], scene: Scene): HTMLElement {
  const blocks = days.flatMap((day) => [...blocksOf(day), ...gapsShown(day, scene)]);
  const axis = axisOf(days, blocks);
  const hours = blocks.length > 0 ? hoursOf(axis) : [];
  const hourHeight = HOUR_HEIGHT[hours.length > LONG_DAY_HOURS ? 'longDay' : 'usual'];
  const scale = { axis, pixelsPerMinute: hourHeight / HOUR };
  const groups = days.map((day) => groupsOf(blocksOf(day)));
  const shares =
    days.length < scene.days.length
      ? Array<number>(WEEK).fill(1)
      : days.map((day, index) => shareOf(day, groups[index] ?? []));
  const unit = (scene.width - AXIS) / shares.reduce((sum, share) => sum + share);
  const rules = hours.map((minute) => element('div', 'hour', element('span', '', clockText(minute))));
  const columns = days.map((day, index) =>
    styled(dayColumn(day, groups[index] ?? [], unit * (shares[index] ?? 1), scale, scene), { column: index + 2 }),
  );
  const classes = ['week', unit < ROOMY && 'tight', shares.length === 1 && 'single'];
  return styled(element('div', classes, element('div', 'axis', ...rules), barLanes(days, scene), ...columns), {
    height: `${hours.length * hourHeight}px`,
    shares: `${AXIS}px ${shares.map((share) => `minmax(0, ${share * 2}fr)`).join(' ')}`,
  });
}
