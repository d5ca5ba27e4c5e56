import type { Collection } from './types.ts';

/** The addresses for which a server sends and answers invitations in a calendar: its owner's, if they are known. */
export function holderOf({ sharedBy }: Pick<Collection, 'sharedBy'>, own: string[]): string[] {
  return sharedBy?.length ? sharedBy : own;
}
