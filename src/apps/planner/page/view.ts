import { addDays, daysBetween } from '../../../core/time/moment.ts';
import { type Agenda, type AgendaLayout, type DayLayout, dayIn, hoursShown, layoutOf, minutesIn } from '../days.ts';
import { inColumns } from './columns.ts';
import { button, element, styled, tinted } from './dom.ts';
import { allDayChip, eventBlock, freeBlock, reminderChip } from './entries.ts';
import { clockText, counted, daysText, dayText } from './format.ts';

export const MOST_DAYS = 42;
const WEEK = 7;

/** Asks the host for other days. */
export type Navigate = (first: string, days: number) => void;

function dayColumn(
  { day, allDay, due, events, free }: DayLayout,
  now: string,
  hours: { first: number; last: number },
): HTMLElement {
  const isToday = day === dayIn(now);
  const minutes = minutesIn(now);
  const blocks = [
    ...inColumns(events).map((block) => ({ from: block.from, node: eventBlock(block) })),
    ...free.map((block) => ({ from: block.from, node: freeBlock(block) })),
  ].sort((a, b) => a.from - b.from);
  const showsNow = isToday && minutes >= hours.first * 60 && minutes <= hours.last * 60;
  const isEmpty = allDay.length + due.length + blocks.length === 0;
  const column = element(
    'section',
    ['day', isToday && 'today', day < dayIn(now) && 'past', isEmpty && 'empty'],
    element('h2', '', dayText(day, { weekday: 'short' }), ' ', element('b', '', String(Number(day.slice(8))))),
    element('div', 'lane', ...allDay.map(allDayChip), ...due.map((entry) => reminderChip(entry))),
    element(
      'div',
      'hours',
      ...blocks.map(({ node }) => node),
      showsNow && styled(element('div', 'now'), { from: minutes }),
    ),
  );
  column.dataset.day = day;
  return column;
}

function week(days: DayLayout[], now: string, width: number): HTMLElement {
  const hours = hoursShown(days);
  const count = hours.last - hours.first;
  const labels = Array.from({ length: count }, (_, index) =>
    element('span', '', clockText((hours.first + index) * 60)),
  );
  const grid = element(
    'div',
    'week',
    element('div', 'axis', ...labels),
    ...days.map((day) => dayColumn(day, now, hours)),
  );
  return styled(grid, { days: width, first: hours.first * 60, count });
}

function summary({ records }: Agenda, { conflictCount }: AgendaLayout): HTMLElement {
  const countOf = (kind: string): number => records.filter((entry) => entry.kind === kind).length;
  const due = records.filter(({ kind, isOverdue }) => kind === 'reminder' && !isOverdue).length;
  const facts = [
    countOf('event') > 0 && element('span', '', counted(countOf('event'), 'event')),
    due > 0 && element('span', '', `${due} due`),
    countOf('free') > 0 && element('span', '', counted(countOf('free'), 'free gap')),
    conflictCount > 0 && element('span', 'alert', counted(conflictCount, 'conflict')),
  ];
  return element('p', 'summary', ...facts, records.length === 0 && 'Nothing found');
}

function navigation(first: string, last: string, today: string, navigate: Navigate): HTMLElement {
  const days = daysBetween(first, last) + 1;
  // Going to today moves by whole windows, so that a week keeps its first weekday.
  const aroundToday = addDays(first, Math.floor(daysBetween(first, today) / days) * days);
  return element(
    'nav',
    '',
    days === 1
      ? button('Week', 'Week', () => navigate(first, WEEK))
      : button('Day', 'Day', () => navigate(aroundToday === first ? today : first, 1)),
    button('‹', 'Earlier', () => navigate(addDays(first, -days), days)),
    button('Today', 'Today', () => navigate(aroundToday, days)),
    button('›', 'Later', () => navigate(addDays(first, days), days)),
  );
}

function overdue({ overdueCount, pressing }: AgendaLayout): HTMLElement | false {
  const chips = pressing.map((entry) =>
    reminderChip(entry, dayText(dayIn(entry.dueDate ?? ''), { day: 'numeric', month: 'short' })),
  );
  return overdueCount > 0 && element('div', 'overdue', element('strong', '', `${overdueCount} overdue`), ...chips);
}

function legend({ records }: Agenda): HTMLElement {
  const events = records.flatMap((entry) => entry.events ?? entry).filter(({ calendar }) => calendar);
  const calendars = new Map(events.map((entry) => [`${entry.color} ${entry.calendar}`, entry]));
  const keys = [...calendars.values()].map(({ calendar, color }) => tinted(element('span', '', calendar), color));
  return element('footer', '', ...keys);
}

export function notice(text: string): HTMLElement {
  const node = element('p', 'notice', text);
  node.role = 'status';
  return node;
}

export function viewOf(agenda: Agenda, navigate?: Navigate): HTMLElement[] {
  const plan = layoutOf(agenda, MOST_DAYS);
  const { days } = plan;
  const [first, last] = [dayIn(agenda.window.startDate), days.at(-1)?.day ?? dayIn(agenda.window.startDate)];
  const weeks = Array.from({ length: Math.ceil(days.length / WEEK) }, (_, index) =>
    week(days.slice(index * WEEK, (index + 1) * WEEK), agenda.now, Math.min(days.length, WEEK)),
  );
  const notices = [
    plan.isCut && `Only the first ${MOST_DAYS} days are drawn.`,
    agenda.nextCursor && !plan.isCut && 'This is only part of the result: later entries could not be loaded.',
    ...(agenda.warnings ?? []),
  ];
  const heading = element('div', '', element('h1', '', daysText(first, last)), summary(agenda, plan));
  return [
    element('header', '', heading, navigate && navigation(first, last, dayIn(agenda.now), navigate)),
    ...notices.flatMap((text) => (text ? notice(text) : [])),
    overdue(plan) || [],
    ...weeks,
    legend(agenda),
  ].flat();
}
