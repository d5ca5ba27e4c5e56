import { isZone } from '../core/time/zone.ts';

/** Foundation calls UTC `GMT`, and a bare offset `GMT+0100`. Returns undefined for a zone that has no IANA name. */
export function ianaZone(zone: string): string | undefined {
  const [, sign, hours] = /^GMT([+-])(\d\d)00$/.exec(zone) ?? [];
  const name = zone === 'GMT' ? 'UTC' : hours ? `Etc/GMT${sign === '+' ? '-' : '+'}${Number(hours)}` : zone;
  return isZone(name) ? name : undefined;
}

/** An item whose zone has no IANA name reads as floating. */
export function withIanaZone<Item extends { timeZone?: string }>(item: Item): Item {
  const timeZone = item.timeZone ? ianaZone(item.timeZone) : undefined;
  if (timeZone === item.timeZone) return item;
  const renamed = { ...item, timeZone };
  if (!timeZone) delete renamed.timeZone;
  return renamed;
}
