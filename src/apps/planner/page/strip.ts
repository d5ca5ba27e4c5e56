/** A day's busy hours as a thin strip, so that the week's shape shows in the list. */
import { type DayLayout, isCalledOff } from '../day-layout.ts';
import { HOUR, hoursOf, placeOn, type Span } from './axis.ts';
import { element, styled, tinted } from './dom.ts';
import { clocksText, clockText } from './format.ts';

const MOST_LABELS = 5;

export function strip({ allDay, events, free }: DayLayout, axis: Span): HTMLElement {
  // A record does not say whether an all-day event counts as busy, but a day with such an event has no gaps.
  const wholeDay = allDay.filter(
    ({ isAllDay, availability }) => !isAllDay || (availability !== 'not-supported' && free.length === 0),
  );
  const busy = [...wholeDay.map((entry) => ({ entry, ...axis })), ...events]
    .filter(({ entry }) => entry.availability !== 'free' && !isCalledOff(entry))
    .map(({ entry, from, to }) => ({ entry, from: Math.max(from, axis.from), to: Math.min(to, axis.to) }))
    .filter(({ from, to }) => to > from);
  const pieces = busy.map((block) => tinted(styled(element('i', ''), placeOn(axis, block)), block.entry.color));
  const ariaLabel =
    busy.length > 0 ? `Busy ${busy.map(({ from, to }) => clocksText(from, to)).join(', ')}` : 'Not busy';
  return Object.assign(element('div', 'strip', ...pieces), { role: 'img', ariaLabel });
}

/** The hours above the strips. */
export function stripScale(axis: Span): HTMLElement {
  const hours = hoursOf(axis);
  const step = Math.ceil(hours.length / MOST_LABELS);
  const labels = hours
    .filter((minute, index) => index % step === 0 && minute + step * HOUR <= axis.to)
    .map((minute) => styled(element('span', '', clockText(minute)), placeOn(axis, { from: minute, to: minute })));
  return Object.assign(element('div', 'scale', ...labels), { ariaHidden: 'true' });
}
