/** Rewrites lines that are slightly wrong in the standard form, which every server and program accepts. */
import { setSlot } from '../events/edit-occurrence.ts';
import { setTimes } from '../events/fields.ts';
import { ALL_DAY_FLAGS, endOfLength, readSeries } from '../events/series.ts';
import { isQuotedPrintable, isTextLine } from '../format/broken-lines.ts';
import { lineOf, setLines } from '../format/component.ts';
import { type Line, newLine, partsOf, unfold } from '../format/line.ts';
import { NO_ENCODING, readText, textLine } from '../format/text.ts';
import { ifReadable } from '../format/unreadable.ts';
import type { IcalItem } from '../items/item.ts';
import { withZoneWritten } from '../time/calendar-zone.ts';
import { DATE } from '../time/clock.ts';
import { ruleLine, untilText } from '../time/rule.ts';
import { formatLength, isDateText, parseLength } from '../time/syntax.ts';
import { timeLine } from '../time/values.ts';

const TIMES = /^(DTSTART|DTEND|DTSTAMP|DUE|RECURRENCE-ID|RRULE|EXRULE|RDATE|EXDATE|TRIGGER|CREATED|LAST-MODIFIED)$/;
const STANDARD_DURATION = /^[+-]?P(\d+W|\d+D|(\d+D)?T(?=\d)(\d+H)?(\d+M)?(\d+S)?)$/;
const STANDARD_TIME = /^[A-Z-]+(;TZID=[\w/+-]+)?:\d{8}T\d{6}Z?[\r\n]*$/;
const ENCODED = /^[^:]*(QUOTED-PRINTABLE|BASE64)/i;

export function renamed(line: Line, name: string): Line {
  return { name, raw: name + unfold(line.raw).slice(line.name.length).trimStart(), isNew: true };
}

function tidyText(line: Line): Line {
  const { parameters, value } = partsOf(line);
  if (ENCODED.test(line.raw) || /[\r\n]/.test(value))
    return textLine(line.name, readText(line), { ...parameters, ...NO_ENCODING });
  // Many programs leave commas bare, and some servers then cut the text there.
  const escaped = value.replace(/\\[\\;,nN]|[\\;,]/g, (found) => (found.length > 1 ? found : `\\${found}`));
  return escaped === value ? renamed(line, line.name) : newLine(line.name, escaped, parameters);
}

/** A duration that cannot be read is kept, so that reading the item reports it. */
function tidyDuration(line: Line): Line | undefined {
  const { parameters, value } = partsOf(line);
  const text = value.trim().toUpperCase();
  if (!text) return undefined;
  const standard = STANDARD_DURATION.test(text) ? text : ifReadable(() => formatLength(parseLength(text)));
  return standard ? newLine(line.name, standard, { ...parameters, VALUE: undefined }) : renamed(line, line.name);
}

function tidyTime(line: Line): Line | undefined {
  if (STANDARD_TIME.test(line.raw) && !line.calendarZone) return renamed(line, line.name);
  const { parameters, value } = partsOf(line.calendarZone ? withZoneWritten(line, line.calendarZone) : line);
  const written = parameters.VALUE?.toUpperCase();
  const bare = value
    .replace(/[\s\\]/g, '')
    .toUpperCase()
    .replace(/(\d{4})-(\d\d)-(\d\d)/g, '$1$2$3')
    .replace(/T(\d\d):?(\d\d):?(\d\d)?/g, (_, hours, minutes, seconds = '00') => `T${hours}${minutes}${seconds}`);
  const text = written === 'DATE' ? bare.replace(/T000000Z?/g, '') : bare;
  if (!text) return undefined;
  if (/^\d{8}(,|$)/.test(text)) return newLine(line.name, text, { ...parameters, VALUE: 'DATE', TZID: undefined });
  return newLine(line.name, text, { ...parameters, VALUE: written === 'DATE' ? undefined : written });
}

export function tidyLine(line: Line): Line | undefined {
  const { name } = line;
  if (name === '') return undefined;
  if (isTextLine(line)) return tidyText(line);
  if (name === 'DURATION' || (name === 'TRIGGER' && !isDateText(partsOf(line).value))) return tidyDuration(line);
  if (TIMES.test(name)) return tidyTime(line);
  if (!isQuotedPrintable(line)) return renamed(line, name);
  return textLine(name, readText(line), { ...partsOf(line).parameters, ...NO_ENCODING });
}

/** Rewrites an event that Outlook flags as all-day with plain dates, since other programs ignore the flag. */
export function writeFlaggedDaysAsDates(item: IcalItem): void {
  if (!item.components.some((component) => ALL_DAY_FLAGS.some((name) => lineOf(component, name)))) return;
  const { master, overrides, rules, added, excluded } = readSeries(item);
  for (const part of [master ?? [], ...overrides.values()].flat())
    if (part.writtenStart) setTimes(part.component, part.start, endOfLength(part.start, part.length), item.document);
  if (!master?.writtenStart) return;
  for (const { component, slot, isRange } of overrides.values()) setSlot(component, slot, isRange);
  const lines = {
    RRULE: rules.map(({ parts, until }) => ruleLine({ ...parts, UNTIL: until ? untilText(until, DATE) : undefined })),
    RDATE: added.map((time) => timeLine('RDATE', time)),
    EXDATE: [...excluded.values()].map((time) => timeLine('EXDATE', time)),
  };
  for (const [name, each] of Object.entries(lines)) setLines(master.component, name, each);
}
