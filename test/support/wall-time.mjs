// Time arithmetic for the generated databases, written apart from the product's so that the two cannot err alike.
// A wall time is what a clock shows, as milliseconds since 1970 as if it were UTC.
export const DAY = 86_400_000;

export const toApple = (milliseconds) => milliseconds / 1000 - 978_307_200;
export const fromApple = (seconds) => (seconds + 978_307_200) * 1000;
export const midnight = (wall) => Math.floor(wall / DAY) * DAY;
export const macZone = () => process.env.TZ ?? 'UTC';

const formats = new Map();
const offsets = new Map();

function offsetAt(at, timeZone) {
  const key = `${timeZone} ${Math.floor(at / 1_800_000)}`;
  if (offsets.has(key)) return offsets.get(key);
  if (!formats.has(timeZone))
    formats.set(timeZone, new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }));
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):(\d\d)/.exec(formats.get(timeZone).format(at)) ?? [];
  return offsets.set(key, (sign === '-' ? -60_000 : 60_000) * (hours * 60 + Number(minutes))).get(key);
}

export const wallAt = (at, zone) => at + offsetAt(at, zone);
export const instantAt = (wall, zone) => wall - offsetAt(wall - offsetAt(wall - DAY, zone), zone);
