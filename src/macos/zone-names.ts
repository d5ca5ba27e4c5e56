import { isZone } from '../core/time/zone.ts';

/** Foundation calls UTC `GMT`, and a bare offset `GMT+0100`. An item whose zone has no IANA name reads as floating. */
export function withIanaZone<Item extends { timeZone?: string }>(item: Item): Item {
  const { timeZone } = item;
  if (timeZone === undefined) return item;
  const [, sign, hours] = /^GMT([+-])(\d\d)00$/.exec(timeZone) ?? [];
  const name = timeZone === 'GMT' ? 'UTC' : hours ? `Etc/GMT${sign === '+' ? '-' : '+'}${Number(hours)}` : timeZone;
  if (isZone(name)) return { ...item, timeZone: name };
  const floating = { ...item };
  delete floating.timeZone;
  return floating;
}
