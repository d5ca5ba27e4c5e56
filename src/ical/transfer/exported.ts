import type { Access } from '../../model/access.ts';
import type { IcalItem } from '../items/item.ts';
import { removeHidden } from './hide.ts';
import { restorePeople } from './people.ts';
import { standalone } from './standalone.ts';

/** A stored item as it leaves the store. Its id becomes its UID, which differs only where two items share one. */
export function exported(stored: IcalItem, id: string, access: Access): IcalItem {
  const item = standalone(stored, id);
  restorePeople(item);
  removeHidden(item, access);
  return item;
}
