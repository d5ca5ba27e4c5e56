/** Which events overlap, and the columns in which they stand side by side. */
import type { Block } from '../day-layout.ts';

export interface Placed extends Block {
  column: number;
  /** How many columns the block takes, widening into those that are free beside it. */
  span: number;
}

/** Events linked by overlaps, or one event alone. */
export interface OverlapGroup {
  from: number;
  to: number;
  columns: number;
  blocks: Placed[];
}

/** The minutes of the axis that a line of text takes. */
export const LABEL_MINUTES = 15;

/** The title of a shorter event hangs below it, so nothing else may stand there. */
function drawnEnd({ from, to }: Block): number {
  return Math.max(to, from + LABEL_MINUTES);
}

function collide(a: Block, b: Block): boolean {
  return a.from < drawnEnd(b) && b.from < drawnEnd(a);
}

function inColumns(group: Block[]): Pick<OverlapGroup, 'columns' | 'blocks'> {
  const columns: Block[][] = [];
  for (const block of group) {
    const free = columns.find((column) => !column.some((other) => collide(block, other)));
    if (free) free.push(block);
    else columns.push([block]);
  }
  const blocks = group.map((block) => {
    const column = columns.findIndex((each) => each.includes(block));
    const blocked = columns.findIndex((others, index) => index > column && others.some((each) => collide(block, each)));
    return { ...block, column, span: (blocked < 0 ? columns.length : blocked) - column };
  });
  return { columns: columns.length, blocks };
}

export function groupsOf(blocks: Block[]): OverlapGroup[] {
  const groups: { from: number; to: number; members: Block[] }[] = [];
  for (const block of blocks.toSorted((a, b) => a.from - b.from || b.to - a.to)) {
    const group = groups.at(-1);
    if (group && block.from < group.to) {
      group.members.push(block);
      group.to = Math.max(group.to, drawnEnd(block));
    } else groups.push({ from: block.from, to: drawnEnd(block), members: [block] });
  }
  return groups.map(({ from, to, members }) => ({ from, to, ...inColumns(members) }));
}
