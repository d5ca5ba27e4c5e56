import type { Access } from '../../store.ts';
import type { Item } from '../items/item.ts';
import { hide } from './hide.ts';
import { unsilence } from './people.ts';
import { standalone } from './standalone.ts';

/** A stored item as it leaves the store. Its id becomes its UID, which differs only where two items share one. */
export function exported(stored: Item, id: string, access: Access): Item {
  const item = standalone(stored, id);
  unsilence(item);
  hide(item, access);
  return item;
}
