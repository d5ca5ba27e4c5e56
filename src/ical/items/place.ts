/** Apple's structured location, and the standard GEO. */
import type { Place } from '../../model/types.ts';
import { type Component, keywordOf, lineOf, textOf } from '../format/component.ts';
import { type Line, newLine, partsOf, printable, unfold } from '../format/line.ts';
import { exactParameter, exactText } from '../format/text.ts';

export const STRUCTURED_LOCATION = 'X-APPLE-STRUCTURED-LOCATION';

const SPARE = 'X-COORDINATES';
const COORDINATES = /(-?[\d.]+(?:e-?\d+)?)\\?[,;] *(-?[\d.]+(?:e-?\d+)?)/i;

/** Apple writes a line break in a parameter with backslashes. */
function appleText(text: string): string {
  return printable(text).replace(/\\{1,2}n/g, '\n');
}

export function placeAt(title: string, coordinates: string, radius?: string): Place {
  const place: Place = { title };
  const [latitude, longitude] = COORDINATES.exec(coordinates)?.slice(1).map(Number) ?? [];
  if (Number.isFinite(latitude) && Number.isFinite(longitude)) Object.assign(place, { latitude, longitude });
  if (radius && Number.isFinite(Number(radius))) place.radius = Number(radius);
  return place;
}

export function readPlace(component: Component): Place | undefined {
  const line = lineOf(component, STRUCTURED_LOCATION);
  if (!line) {
    const geo = keywordOf(component, 'GEO');
    return COORDINATES.test(geo) ? placeAt(textOf(component, 'LOCATION') ?? '', geo) : undefined;
  }
  const { parameters, value } = partsOf(line);
  const title = exactText(appleText(parameters['X-TITLE'] ?? ''), parameters, appleText);
  const spare = parameters[SPARE];
  const coordinates = spare && `geo:${spare}`.startsWith(`${value.trim()},`) ? spare : value;
  return placeAt(title || (textOf(component, 'LOCATION') ?? ''), coordinates, parameters['X-APPLE-RADIUS']);
}

/** Repeats the coordinates in a parameter, because Radicale cuts the value at its comma. */
export function withSpareCoordinates(line: Line): Line {
  if (line.name !== STRUCTURED_LOCATION) return line;
  const { parameters, value } = partsOf(line);
  const [, latitude, longitude] = COORDINATES.exec(value) ?? [];
  if (!longitude || parameters[SPARE] !== undefined) return line;
  const raw = `${line.name};${SPARE}="${latitude},${longitude}"${unfold(line.raw).slice(line.name.length)}`;
  return { name: line.name, raw, isNew: true };
}

export function placeLine({ title, latitude, longitude, radius }: Place): Line {
  const value = latitude === undefined || longitude === undefined ? '' : `geo:${latitude},${longitude}`;
  const parameters = { VALUE: 'URI', 'X-APPLE-RADIUS': radius?.toString(), 'X-TITLE': title };
  return newLine(STRUCTURED_LOCATION, value, { ...parameters, ...exactParameter(title, appleText) });
}

export function placeKey(place: Place | undefined): string {
  return JSON.stringify(place ? [place.title, place.latitude, place.longitude, place.radius] : []);
}
