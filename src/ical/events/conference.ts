/** The links that an event gives for its call, apart from those in its text. */
import { type Component, linesOf } from '../format/component.ts';
import { type Line, partsOf } from '../format/line.ts';
import { readText } from '../format/text.ts';

/** RFC 7986's property, then Google's and Microsoft's. */
export const CONFERENCE_PROPERTIES = [
  'CONFERENCE',
  'X-GOOGLE-CONFERENCE',
  'X-MICROSOFT-SKYPETEAMSMEETINGURL',
  'X-MICROSOFT-ONLINEMEETINGEXTERNALLINK',
];

/** A CONFERENCE may also be a chat room, a feed, a telephone number, or the moderator's way in. */
function isForGuests(line: Line): boolean {
  const { FEATURE: features = 'VIDEO' } = partsOf(line).parameters;
  return /VIDEO|AUDIO|SCREEN/i.test(features) && !/MODERATOR/i.test(features);
}

export function readConferenceUrls(component: Component): string[] | undefined {
  const lines = CONFERENCE_PROPERTIES.flatMap((name) => linesOf(component, name));
  const urls = lines.filter(isForGuests).map((line) => readText(line).trim());
  return urls.length > 0 ? urls : undefined;
}
