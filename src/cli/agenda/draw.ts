/** An agenda for a terminal: each day is a strip of its hours, then its entries in order. */
import {
  type Agenda,
  type AgendaEntry,
  type AgendaLayout,
  attendanceOf,
  type Block,
  continuationOf,
  type DayLayout,
  dayIn,
  dueMinutes,
  durationText,
  entryTitle,
  hoursShown,
  isCalledOff,
  isUrgent,
  layoutOf,
} from '../../apps/planner/day-layout.ts';
import { clip, pad, widthOf } from '../output/table.ts';
import { safeForTerminal } from '../output/terminal.ts';

export interface Screen {
  width: number;
  /** Colour depth in bits, as Node reports it: 1 is no colour. */
  colorDepth: number;
}

/** Text and its style: the parameters of an ANSI escape, or a calendar's `#RRGGBB`. */
type Styled = [text: string, style?: string | false];

const [BOLD, DIM, RED, GREEN] = ['1', '2', '31', '32'];
const TIME_WIDTH = 11;
const HEADING_WIDTH = 26;
const STRIP_MINUTES = [15, 30, 60];

function styleCode(style: string, depth: number): string {
  if (!style.startsWith('#')) return style;
  const [red = 0, green = 0, blue = 0] = [1, 3, 5].map((at) => Number.parseInt(style.slice(at, at + 2), 16) || 0);
  if (depth >= 24) return `38;2;${red};${green};${blue}`;
  const level = (value: number): number => Math.round(value / 51);
  return depth >= 8 ? `38;5;${16 + 36 * level(red) + 6 * level(green) + level(blue)}` : '0';
}

/** Every line passes here: its text is made printable and cut to the screen before any escape is added. */
function line(spans: Styled[], { width, colorDepth }: Screen): string {
  let room = width;
  let drawn = '';
  for (const [raw, style] of spans) {
    const whole = safeForTerminal(raw).replaceAll('\n', ' ');
    const text = room > 0 ? clip(whole, room) : '';
    room = text === whole ? room - widthOf(text) : 0;
    drawn += style && text && colorDepth > 1 ? `\x1b[${styleCode(style, colorDepth)}m${text}\x1b[0m` : text;
  }
  return drawn.trimEnd();
}

function clock(minutes: number): string {
  return [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':');
}

function dayName(day: string, options: Intl.DateTimeFormatOptions): string {
  return new Date(day).toLocaleDateString('en-GB', { ...options, timeZone: 'UTC' }).replace(',', '');
}

function timeCell(text: string): Styled {
  return [`  ${pad(text, TIME_WIDTH)} `, DIM];
}

function times({ from, to }: Block): Styled {
  return timeCell(from === to ? clock(from) : `${clock(from)}–${clock(to)}`);
}

function aside(...parts: (string | false | undefined)[]): Styled {
  return [`  ${parts.filter(Boolean).join(' · ')}`, DIM];
}

/** The marks of a conflict and of attendance come before the title, where a narrow screen cannot cut them off. */
function eventSpans(entry: AgendaEntry, note?: string): Styled[] {
  const { color, hasConflict, availability, calendar, location = entry.locationPreview } = entry;
  const attendance = attendanceOf(entry);
  const travel = entry.travelMinutes ? `${durationText(entry.travelMinutes)} travel` : undefined;
  return [
    ['▌ ', color],
    [hasConflict ? 'conflict: ' : '', RED],
    [attendance ? `${attendance}: ` : '', DIM],
    [entryTitle(entry), isCalledOff(entry) && DIM],
    aside(!attendance && !entry.isAllDay && availability, note, travel, calendar, location, entry.id),
  ];
}

function reminderSpans(entry: AgendaEntry): Styled[] {
  const { color, isProjected, list } = entry;
  return [
    [isProjected ? '↻ ' : '○ ', color],
    [isUrgent(entry) ? '! ' : '', RED],
    [entryTitle(entry)],
    aside(list, entry.id),
  ];
}

/** The real start or end of an event that crosses midnight. */
function continuation({ entry }: Block, day: string): string | undefined {
  const [before, after] = continuationOf(entry, day);
  const date = (before && entry.startDate) || (after && entry.endDate);
  return date
    ? `${before ? 'since' : 'until'} ${dayName(dayIn(date), { weekday: 'short' })} ${date.slice(11, 16)}`
    : undefined;
}

function strip({ events }: DayLayout, { first, last }: { first: number; last: number }, room: number): Styled[] {
  const step = STRIP_MINUTES.find((minutes) => ((last - first) * 60) / minutes + 6 <= room);
  if (!step || events.length === 0) return [];
  const taken = events.filter(({ entry }) => !isCalledOff(entry) && entry.availability !== 'free');
  const cells = Array.from({ length: ((last - first) * 60) / step }, (_, index): Styled => {
    const from = first * 60 + index * step;
    const here = taken.filter((block) => block.from < from + step && block.to > from);
    const clash = here.some((a) => here.some((b) => a !== b && a.from < b.to && b.from < a.to));
    return clash ? ['▓', RED] : here[0] ? ['━', here[0].entry.color] : ['·', DIM];
  });
  return [[`${clock(first * 60).slice(0, 2)} `, DIM], ...cells, [` ${last}`, DIM]];
}

function dayLines(plan: DayLayout, today: string, hours: { first: number; last: number }, width: number): Styled[][] {
  const { day, allDay, due, events, free } = plan;
  const heading = dayName(day, { weekday: 'short', day: 'numeric', month: 'short', year: 'numeric' });
  const rows: [number, Styled[]][] = [
    ...allDay.map((entry): [number, Styled[]] => [-2, [timeCell('all day'), ...eventSpans(entry)]]),
    ...events.map((block): [number, Styled[]] => [
      block.from,
      [times(block), ...eventSpans(block.entry, continuation(block, day))],
    ]),
    ...due.map((entry): [number, Styled[]] => {
      const at = dueMinutes(entry) ?? -1;
      return [at, [timeCell(at < 0 ? 'due' : clock(at)), ...reminderSpans(entry)]];
    }),
    ...free.map((block): [number, Styled[]] => [
      block.from,
      [times(block), [`  ${durationText(block.to - block.from)} free`, GREEN]],
    ]),
  ];
  const cells = strip(plan, hours, width - HEADING_WIDTH);
  const name = day === today ? `${heading} (today)` : heading;
  return [
    [[cells.length > 0 ? pad(name, HEADING_WIDTH) : name, BOLD], ...cells],
    ...(rows.length > 0 ? rows.sort(([a], [b]) => a - b).map(([, spans]) => spans) : [[aside('Nothing planned.')]]),
  ];
}

function overdueLines({ overdue, overdueCount }: AgendaLayout, today: string): Styled[][] {
  const when = ({ dueDate = '' }: AgendaEntry): string =>
    dayIn(dueDate) === today ? `today ${dueDate.slice(11, 16)}` : dayIn(dueDate);
  const more = overdueCount - overdue.length;
  return [
    [[`${overdueCount} overdue`, `${BOLD};${RED}`]],
    ...overdue.map((entry) => [timeCell(when(entry)), ...reminderSpans(entry)]),
    ...(more > 0 ? [[aside(`${more} more (see: list --due overdue)`)]] : []),
  ];
}

export function drawAgenda(agenda: Agenda, screen: Screen): string {
  const layout = layoutOf(agenda);
  const [today, hours] = [dayIn(agenda.now), hoursShown(layout.days)];
  const sections = [
    ...(layout.overdueCount > 0 ? [overdueLines(layout, today)] : []),
    ...layout.days.map((day) => dayLines(day, today, hours, screen.width)),
  ];
  return `${sections.map((lines) => lines.map((spans) => line(spans, screen)).join('\n')).join('\n\n')}\n`;
}
