/** What DAViCal does not pass on, although it reports every message as delivered. */
import { answerIn } from '../../../ical/events/people.ts';
import { sharedText } from '../../../ical/events/scheduling.ts';
import type { Series } from '../../../ical/events/series.ts';
import { copyOf, remove } from '../../../ical/format/component.ts';
import { addedSlots, deletedOnlyIn, type MeetingWrite } from './meeting-write.ts';
import type { ServerRules } from './rules.ts';

/** All that it copies to a guest who has the meeting already, unless the meeting has overrides. */
const COPIED = ['DTSTART', 'DTEND', 'DURATION', 'SUMMARY', 'LOCATION', 'DESCRIPTION', 'GEO', 'STATUS', 'ATTENDEE'];
/** What a guest has no need of, or gets with the first invitation. */
const UNMISSED = ['ORGANIZER', 'TRANSP', 'X-MICROSOFT-CDO-BUSYSTATUS', 'X-APPLE-STRUCTURED-LOCATION'];

function uncopied({ item }: Series): string {
  const components = item.components.map(copyOf);
  for (const component of components) remove(component, ...COPIED, ...UNMISSED);
  return sharedText(components);
}

function guestShortfall(write: MeetingWrite, wanted: Series): string | undefined {
  const { stored, addresses } = write;
  if (deletedOnlyIn(wanted, stored).length > 0)
    return 'Only this copy changed: this server does not tell the organiser of a deleted occurrence. Tell them yourself.';
  const answers = wanted.item.components.map((component) => answerIn(component, addresses));
  if (new Set(answers).size > 1)
    return `Only this copy has an answer for each occurrence. This server keeps one for the whole series, so the organiser now sees "${answers.at(-1)?.toLowerCase()}" for all. Tell them which you meant.`;
  if (addedSlots(write).length === 0) return undefined;
  return "Only this copy has this occurrence apart from its series, so the organiser's later changes to the series may miss it.";
}

export const davical: ServerRules = {
  shortfall(write) {
    const { stored, wanted, role } = write;
    if (!stored || !wanted) return undefined;
    if (role === 'guest') return guestShortfall(write, wanted);
    if (wanted.overrides.size > 0 || uncopied(stored) === uncopied(wanted)) return undefined;
    return 'Only this copy has the whole change: this server passes on the time, title, location and notes, but not repeat rules, deleted occurrences or links. Tell the guests yourself.';
  },
};
