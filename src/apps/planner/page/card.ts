/** The card that opens from an event or a reminder, with all of its text. */
import { type AgendaEntry, attendanceOf, dayIn, entryTitle, isCalledOff, isUrgent } from '../day-layout.ts';
import { button, buttonWithKey, type Child, element, storedText, tinted } from './dom.ts';
import { whenText } from './format.ts';
import type { Scene } from './scene.ts';
import { visibleArea } from './visible-area.ts';

const MARGIN = 8;
const CONFLICTS_NAMED = 5;

export function stateLabels(entry: AgendaEntry): string[] {
  const { isOverdue, isFlagged, isProjected, availability, isAllDay } = entry;
  return [
    attendanceOf(entry) ?? (availability === 'tentative' && 'tentative'),
    isOverdue && 'overdue',
    isUrgent(entry) && (isFlagged ? 'flagged' : 'high priority'),
    isProjected && 'a later repeat',
    availability === 'free' && !isAllDay && 'shown as free',
  ].flatMap((state) => state || []);
}

export function joinButton(entry: AgendaEntry, { join }: Scene, where: string): Child {
  const { joinUrl = '', id, startDate } = entry;
  if (!join || !URL.canParse(joinUrl) || isCalledOff(entry)) return false;
  const key = `join ${where} ${id} ${startDate}`;
  const node = button('join', { key, name: `Join ${entryTitle(entry)}` }, () => join(joinUrl), 'Join');
  node.title = new URL(joinUrl).host;
  return node;
}

function overlap(a: AgendaEntry, b: AgendaEntry): boolean {
  const startsBeforeEnd = ({ startDate = '' }: AgendaEntry, { endDate = '' }: AgendaEntry): boolean =>
    startDate.length > 10 && endDate.length > 10
      ? Date.parse(startDate) < Date.parse(endDate)
      : endDate.length > 10
        ? `${startDate}T00:00` < endDate.slice(0, 16)
        : dayIn(startDate) <= endDate;
  return startsBeforeEnd(a, b) && startsBeforeEnd(b, a);
}

function conflicts(entry: AgendaEntry, { layout }: Scene): Child {
  if (!entry.hasConflict) return false;
  const all = new Set(layout.days.flatMap(({ allDay, events }) => [...allDay, ...events.map((each) => each.entry)]));
  const others = [...all].filter((other) => other !== entry && other.hasConflict && overlap(entry, other));
  const named = others
    .slice(0, CONFLICTS_NAMED)
    .map((other) =>
      element('div', '', storedText('line', entryTitle(other)), element('span', 'time', whenText(other))),
    );
  const more = others.length - named.length;
  const heading = element('b', 'alert', others.length > 0 ? 'Conflicts with' : 'Conflicts with an event not shown');
  return element('div', 'clashes', heading, ...named, more > 0 && element('div', 'time', `+${more} more`));
}

function contents(entry: AgendaEntry, scene: Scene): HTMLElement {
  const location = entry.location ?? entry.locationPreview;
  const source = storedText('', entry.calendar ?? entry.list ?? '');
  return element(
    'div',
    'contents',
    storedText('line heading', entryTitle(entry)),
    element('div', '', whenText(entry)),
    location && storedText('line', location),
    element('div', 'source', source, ...stateLabels(entry).map((state) => ` · ${state}`)),
    conflicts(entry, scene),
    joinButton(entry, scene, 'card'),
  );
}

/**
 * Puts the card beside its entry, and inside what the user can see. A card that is taller than that scrolls, unless the
 * whole page is in sight: a host sizes its frame to the body, which then grows to hold it.
 */
function position(card: HTMLElement, { left, top, bottom }: DOMRect, seen: DOMRectReadOnly): void {
  const canGrow = seen.top < 1 && seen.bottom > innerHeight - 1;
  card.style.maxHeight = canGrow ? '' : `${seen.height - 2 * MARGIN}px`;
  const { offsetWidth: width, offsetHeight: height } = card;
  const below = Math.min(bottom, top + 48) + 4;
  const wanted = below + height + MARGIN <= seen.bottom ? below : top - height - 4;
  const y = scrollY + Math.max(seen.top + MARGIN, Math.min(wanted, seen.bottom - height - MARGIN));
  card.style.left = `${scrollX + Math.max(seen.left + MARGIN, Math.min(left, seen.right - width - MARGIN))}px`;
  card.style.top = `${y}px`;
  document.body.style.minHeight = `${y + height + MARGIN}px`;
}

/** The card has one button at most, so Tab has nowhere else to go until Escape closes it. */
function keepFocus(card: HTMLElement, event: KeyboardEvent): void {
  if (event.key !== 'Tab') return;
  event.preventDefault();
  card.querySelector('button')?.focus({ preventScroll: true });
}

export function isCardOpen(): boolean {
  return document.querySelector('.card') !== null;
}

export function closeCard(): void {
  document.querySelector('.card')?.remove();
  document.body.style.minHeight = '';
}

export async function openCard(entry: AgendaEntry, scene: Scene, beside: HTMLElement): Promise<void> {
  const card = tinted(element('div', 'card', contents(entry, scene)), entry.color);
  Object.assign(card, { popover: 'auto', role: 'dialog', ariaLabel: entryTitle(entry), tabIndex: -1 });
  card.addEventListener('toggle', () => {
    if (!card.isConnected || card.matches(':popover-open')) return;
    closeCard();
    // The page may have been drawn again since, with a new button in the old one's place.
    if (document.activeElement === document.body)
      buttonWithKey(beside.dataset.key ?? '')?.focus({ preventScroll: true });
  });
  card.addEventListener('keydown', (event) => keepFocus(card, event));
  const anchor = beside.getBoundingClientRect();
  const seen = await visibleArea();
  closeCard();
  document.body.append(card);
  card.showPopover();
  position(card, anchor, seen);
  card.focus({ preventScroll: true });
  if (!entry.titlePreview && !entry.locationPreview) return;
  await scene.readWhole?.(entry);
  card.replaceChildren(contents(entry, scene));
  if (card.isConnected) position(card, anchor, seen);
}
