/** One event, reminder or gap, and the card that opens from it. */
import { type AgendaEntry, type Block, durationText, entryTitle, isCalledOff, minutesIn } from '../days.ts';
import { LEAST_MINUTES, type Placed } from './columns.ts';
import { element, styled, tinted } from './dom.ts';
import { clockText, whenText } from './format.ts';

const MARGIN = 8;

function statesOf(entry: AgendaEntry): string[] {
  const { hasConflict, isOverdue, isFlagged, isDeclined, status, availability } = entry;
  return [
    hasConflict && 'Conflict',
    isOverdue && 'Overdue',
    isFlagged && 'Flagged',
    isHigh(entry) && 'High priority',
    isDeclined && 'Declined',
    status === 'canceled' && 'Cancelled',
    (status === 'tentative' || availability === 'tentative') && 'Tentative',
    availability === 'free' && 'Shown as free',
  ].flatMap((state) => state || []);
}

function isHigh({ priority = 0 }: AgendaEntry): boolean {
  return priority >= 1 && priority <= 4;
}

function openCard(entry: AgendaEntry, beside: HTMLElement): void {
  const location = entry.location ?? entry.locationPreview;
  const card = element(
    'div',
    'card',
    element('strong', '', entryTitle(entry)),
    element('div', '', whenText(entry)),
    location && element('div', '', location),
    element('div', 'source', [entry.calendar ?? entry.list, ...statesOf(entry)].join(' · ')),
  );
  document.querySelector('.card')?.remove();
  card.popover = 'auto';
  document.body.append(tinted(card, entry.color));
  card.showPopover();
  const { left, top, bottom } = beside.getBoundingClientRect();
  const below = Math.min(bottom, top + 48) + 4;
  const y = below + card.offsetHeight < innerHeight ? below : top - card.offsetHeight - 4;
  card.style.left = `${scrollX + Math.max(MARGIN, Math.min(left, innerWidth - card.offsetWidth - MARGIN))}px`;
  card.style.top = `${scrollY + Math.max(MARGIN, y)}px`;
}

function opening(entry: AgendaEntry, node: HTMLElement): HTMLElement {
  node.title = [entryTitle(entry), whenText(entry), ...statesOf(entry)].join('\n');
  node.addEventListener('click', () => openCard(entry, node));
  return tinted(node, entry.color);
}

function title(entry: AgendaEntry): HTMLElement {
  const node = element('span', 'title', entryTitle(entry));
  node.dir = 'auto';
  return node;
}

function eventClasses(entry: AgendaEntry): (string | false | undefined)[] {
  return ['event', entry.hasConflict && 'conflict', isCalledOff(entry) && 'off'];
}

export function allDayChip(entry: AgendaEntry): HTMLElement {
  return opening(entry, element('button', [...eventClasses(entry), 'all-day'], title(entry)));
}

/** `when` takes the place of the time of day. */
export function reminderChip(entry: AgendaEntry, when?: string): HTMLElement {
  const { dueDate = '', isFlagged, isOverdue } = entry;
  const time = when ?? (dueDate.length > 10 && clockText(minutesIn(dueDate)));
  const mark = (isFlagged || isHigh(entry)) && element('b', 'mark', '!');
  const text = element('span', 'text', mark, title(entry), ' ', time && element('span', 'time', time));
  return opening(entry, element('button', ['reminder', isOverdue && 'late'], text));
}

export function eventBlock({ entry, from, to, column, columns, span }: Placed): HTMLElement {
  const location = entry.location ?? entry.locationPreview;
  const isLoose = entry.availability === 'free' || entry.availability === 'tentative' || entry.status === 'tentative';
  const node = element(
    'button',
    [...eventClasses(entry), 'block', isLoose && 'loose'],
    element(
      'span',
      'inside',
      title(entry),
      element('span', 'time', clockText(from), to > from && element('span', 'until', ` – ${clockText(to)}`)),
      location && element('span', 'place', location),
    ),
  );
  return opening(entry, styled(node, { from, length: Math.max(to - from, LEAST_MINUTES), column, columns, span }));
}

export function freeBlock({ from, to }: Block): HTMLElement {
  const times = `${clockText(from)} – ${clockText(to)}`;
  const label = element('span', 'title', `${durationText(to - from)} free`);
  const node = element('div', 'block free', element('span', 'inside', label, element('span', 'time', times)));
  node.title = times;
  return styled(node, { from, length: to - from });
}
