/** Up to seven days side by side, on a shared axis of hours. */
import type { Block, DayLayout } from '../day-layout.ts';
import { gapsIn } from '../ranges.ts';
import { drawnEnd, groupsOf, type OverlapGroup } from './columns.ts';
import { element, styled } from './dom.ts';
import { allDayChip, daySection, eventBlock, folded, freeBlock, gapsShown, isBlank, reminderChip } from './entries.ts';
import { clockText } from './format.ts';
import { WEEK } from './navigation.ts';
import { gridRows } from './rows.ts';
import type { Scene } from './scene.ts';

/** Widths in pixels. Overlapping events that would each get less than `READABLE` are stacked, each with its times. */
const [AXIS, READABLE, ROOMY, WIDE] = [46, 76, 125, 360];
const NARROWEST = 520;
const LANE_ENTRIES = 4;
const STACKED_EVENTS = 6;
/** The grid line of the first hour. The day's heading and the lane of all-day entries come before it. */
const FIRST_LINE = 3;

type Span = { from: number; to: number };

function sized(node: HTMLElement, width: number): HTMLElement {
  node.dataset.size = width >= WIDE ? 'wide' : width >= ROOMY ? 'roomy' : 'narrow';
  return node;
}

function onRows(node: HTMLElement, { from, to }: Span, lines: number[], firstLine = FIRST_LINE): HTMLElement {
  node.style.gridRow = `${lines.indexOf(from) + firstLine} / ${lines.indexOf(to) + firstLine}`;
  return node;
}

function groupNode(group: OverlapGroup, day: string, width: number, lines: number[], scene: Scene): HTMLElement {
  const { columns, blocks } = group;
  const draw = (block: Block, room: number): HTMLElement => {
    const node = sized(eventBlock(block, day, scene), room);
    node.classList.toggle('brief', block.to - block.from < 60);
    return node;
  };
  if (columns > 1 && width / columns < READABLE) {
    const stacked = blocks.map((block) => draw(block, width));
    return element('div', 'stack', ...folded(stacked, STACKED_EVENTS, `stack ${day} ${group.from}`, scene));
  }
  const ownLines = lines.slice(lines.indexOf(group.from));
  const beside = blocks.map((block) => {
    const node = draw(block, (width * block.span) / columns);
    node.style.gridColumn = `${block.column + 1} / span ${block.span}`;
    return onRows(node, { from: block.from, to: drawnEnd(block) }, ownLines, 1);
  });
  return styled(element('div', 'group', ...beside), { columns });
}

function dayColumn(
  layout: DayLayout,
  groups: OverlapGroup[],
  width: number,
  lines: number[],
  scene: Scene,
): HTMLElement {
  const { day, allDay, due } = layout;
  const chips = [
    ...allDay.map((entry) => allDayChip(entry, day, scene)),
    ...due.map((each) => reminderChip(each, scene)),
  ];
  const timed = groups.map((group) => ({ ...group, node: groupNode(group, day, width, lines, scene) }));
  // An event that takes up no time can lie in a gap, whose label then goes where the event is not.
  const free = gapsShown(layout, scene).flatMap((gap) =>
    gapsIn([gap], groups)
      .sort((a, b) => b.to - b.from - (a.to - a.from))
      .map((piece, index) => ({
        ...piece,
        node: index === 0 ? sized(freeBlock(gap, scene), width) : element('div', 'free'),
      })),
  );
  const { now = -1 } = scene;
  const showsNow = day === scene.today && lines.slice(0, -1).includes(now);
  return daySection(
    layout,
    scene,
    element('div', 'lane', ...folded(chips, LANE_ENTRIES * (width >= WIDE ? 3 : 1), `lane ${day}`, scene)),
    ...[...timed, ...free].sort((a, b) => a.from - b.from).map(({ node, ...span }) => onRows(node, span, lines)),
    showsNow && styled(element('div', 'now'), { row: lines.indexOf(now) + FIRST_LINE }),
  );
}

/** A day with overlaps gets more of the width, and a day with nothing gets less. */
function shareOf(layout: DayLayout, groups: OverlapGroup[], scene: Scene): number {
  if (isBlank(layout, scene)) return 0.5;
  return groups.some(({ columns }) => columns > 1) ? 1.3 : 1;
}

/** Whether each day would be wide enough for a long word. */
export function fitsGrid({ days, width }: Scene): boolean {
  return width >= Math.max(NARROWEST, AXIS + Math.min(days.length, WEEK) * (READABLE + 6));
}

/** Several grids, one above the other, have seven equal columns each, so that the weekdays line up. */
export function grid(days: DayLayout[], scene: Scene): HTMLElement {
  const blocks = days.flatMap((day) => [...day.events, ...gapsShown(day, scene)]);
  const { lines, hours, heights } = gridRows(
    days,
    blocks,
    days.some(({ day }) => day === scene.today) ? scene.now : undefined,
  );
  const groups = days.map(({ events }) => groupsOf(events));
  const shares =
    days.length < scene.days.length
      ? Array<number>(WEEK).fill(1)
      : days.map((day, index) => shareOf(day, groups[index] ?? [], scene));
  const unit = (scene.width - AXIS) / shares.reduce((sum, share) => sum + share);
  const rules = hours.map(({ minute, isSkipped }) =>
    styled(element('div', ['hour', isSkipped && 'skipped'], !isSkipped && element('span', '', clockText(minute))), {
      row: lines.indexOf(minute) + FIRST_LINE,
    }),
  );
  const columns = days.map((day, index) =>
    styled(dayColumn(day, groups[index] ?? [], unit * (shares[index] ?? 1), lines, scene), { column: index + 2 }),
  );
  return styled(
    element('div', ['week', unit < ROOMY && 'tight', shares.length === 1 && 'single'], ...rules, ...columns),
    {
      rows: ['auto auto', ...heights.map((height) => `minmax(${height}px, auto)`)].join(' '),
      shares: `${AXIS}px ${shares.map((share) => `minmax(0, ${share * 2}fr)`).join(' ')}`,
    },
  );
}
