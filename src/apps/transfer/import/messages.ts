/** A file may hold several people's messages about one meeting (RFC 5546). Only the organiser's say what it is. */
import { titleOf } from '../../../ical/items/fields.ts';
import type { IcalItem } from '../../../ical/items/item.ts';
import type { CalendarFile } from '../../../ical/transfer/file.ts';
import { bothOrganizers, mainOf, organizersOf } from './organizer.ts';
import type { ImportReport } from './report.ts';

const ANSWERS = ['REPLY', 'COUNTER', 'DECLINECOUNTER', 'REFRESH'];

/** The note for an item whose METHOD is not imported. */
export function refusedMethod(method: string): string | undefined {
  if (ANSWERS.includes(method)) return "Left out, being a guest's answer to an invitation";
  // Taken as an update, it would replace the series with the added dates.
  if (method === 'ADD') return 'Left out, because it only adds dates to a series. Ask for the whole invitation';
  return undefined;
}

/** The item without the occurrences that someone else's file, joined to its own, gave it. */
export function withoutForeignParts(file: CalendarFile, item: IcalItem, report: ImportReport): IcalItem {
  const [main] = mainOf(item);
  if (!main || item.components.length === 1) return item;
  const { organizer } = organizersOf({ components: [main] });
  const components = item.components.filter((component) => {
    if (file.calendarOf(component) === file.calendarOf(main)) return true;
    const part = { components: [component] };
    const given = organizersOf(part).organizer;
    const foreign = `Left out an occurrence, because ${bothOrganizers(given, organizer)}`;
    const refusal = refusedMethod(file.methodOf(part)) ?? (given === organizer ? undefined : foreign);
    if (refusal) report.noteOnce(refusal, item, titleOf(item));
    return !refusal;
  });
  return { ...item, components };
}
