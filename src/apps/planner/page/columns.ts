import type { Block } from '../days.ts';

/** A block is drawn at least this many minutes tall, so that its title fits. */
export const LEAST_MINUTES = 25;

export interface Placed extends Block {
  column: number;
  columns: number;
  /** How many columns it takes, widening into those that are free beside it. */
  span: number;
}

function drawnEnd({ from, to }: Block): number {
  return Math.max(to, from + LEAST_MINUTES);
}

function collide(a: Block, b: Block): boolean {
  return a.from < drawnEnd(b) && b.from < drawnEnd(a);
}

function placeGroup(group: Block[]): Placed[] {
  const columns: Block[][] = [];
  for (const block of group) {
    const free = columns.find((column) => !column.some((other) => collide(block, other)));
    if (free) free.push(block);
    else columns.push([block]);
  }
  return columns.flatMap((blocks, column) =>
    blocks.map((block) => {
      const blocked = columns.findIndex(
        (others, index) => index > column && others.some((each) => collide(block, each)),
      );
      return { ...block, column, columns: columns.length, span: (blocked < 0 ? columns.length : blocked) - column };
    }),
  );
}

/** Puts blocks that would cover each other side by side. */
export function inColumns(blocks: Block[]): Placed[] {
  const groups: Block[][] = [];
  let reach = -1;
  for (const block of blocks.toSorted((a, b) => a.from - b.from || b.to - a.to)) {
    if (block.from >= reach) groups.push([]);
    groups.at(-1)?.push(block);
    reach = Math.max(reach, drawnEnd(block));
  }
  return groups.flatMap(placeGroup);
}
