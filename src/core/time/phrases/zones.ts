/** The zone at the end of a phrase. chrono ignores IANA names, and takes "EST" in July at its word. */
import type { Instant } from '../moment.ts';
import { fromWall, HOUR, isZone, offsetAt, signedOffset } from '../zone.ts';

/** The instants that a wall time stands for: more than one if the name is ambiguous. `home` is the caller's zone. */
type Resolver = (wall: number, home: string | undefined) => Instant[];

/** A zone, and the hours from UTC that the abbreviation strictly stands for. */
type Meaning = [zone: string, hours?: number];

const [EASTERN, CENTRAL] = ['America/New_York', 'America/Chicago'];
const [MOUNTAIN, PACIFIC] = ['America/Denver', 'America/Los_Angeles'];

// biome-ignore format: one region a line
const ABBREVIATIONS: Record<string, Meaning[]> = {
  et: [[EASTERN]], est: [[EASTERN, -5]], edt: [[EASTERN, -4]],
  ct: [[CENTRAL]], cst: [[CENTRAL, -6], ['Asia/Shanghai']], cdt: [[CENTRAL, -5]],
  mt: [[MOUNTAIN]], mst: [[MOUNTAIN, -7]], mdt: [[MOUNTAIN, -6]],
  pt: [[PACIFIC]], pst: [[PACIFIC, -8]], pdt: [[PACIFIC, -7]],
  bst: [['Europe/London', 1]], cet: [['Europe/Paris', 1]], cest: [['Europe/Paris', 2]],
  eet: [['Europe/Athens', 2]], eest: [['Europe/Athens', 3]],
  ist: [['Asia/Kolkata'], ['Europe/Dublin', 1], ['Asia/Jerusalem', 2]],
  sgt: [['Asia/Singapore']], hkt: [['Asia/Hong_Kong']], jst: [['Asia/Tokyo']], kst: [['Asia/Seoul']],
  aest: [['Australia/Sydney', 10]], aedt: [['Australia/Sydney', 11]],
  nzst: [['Pacific/Auckland', 12]], nzdt: [['Pacific/Auckland', 13]],
};

/** A bare offset needs its minutes, or "3pm -5" could be a range. */
const OFFSET = / (?:(?:utc|gmt|z)(?: ?([+-])(\d\d?)(?::?([0-5]\d))?)?|([+-])(\d\d):?([0-5]\d))$/i;

function resolverOf(meanings: Meaning[]): Resolver {
  return (wall, home) => {
    const local = meanings.filter(([zone]) => offsetAt(wall, zone) === offsetAt(wall, home));
    return (local.length > 0 ? local : meanings).flatMap(([zone, hours]) =>
      hours === undefined ? [fromWall(wall, zone)] : [fromWall(wall, zone), wall - hours * HOUR],
    );
  };
}

export function takeZone(phrase: string): { rest: string; instantsAt?: Resolver } {
  const offset = OFFSET.exec(phrase);
  if (offset) {
    const [sign, hours, minutes] = offset.slice(offset[4] ? 4 : 1);
    const shift = signedOffset(sign, hours, minutes);
    if (Number(hours) > 14) return { rest: phrase };
    return { rest: phrase.slice(0, offset.index), instantsAt: (wall) => [wall - shift] };
  }
  const [, rest = '', name = ''] = /^(.*) \(?([a-z][\w/+-]*)\)?$/i.exec(phrase) ?? [];
  const meanings = Object.hasOwn(ABBREVIATIONS, name.toLowerCase()) && ABBREVIATIONS[name.toLowerCase()];
  if (meanings) return { rest, instantsAt: resolverOf(meanings) };
  return name.includes('/') && isZone(name) ? { rest, instantsAt: resolverOf([[name]]) } : { rest: phrase };
}
