/** Text that runs over several lines without the space that should start each later one. */
import { type Component, isComponent } from './component.ts';
import type { Line } from './line.ts';

const TEXT_NAME = /^(SUMMARY|DESCRIPTION|LOCATION|COMMENT)$/;
const QUOTED_PRINTABLE = /^[^:]*QUOTED-PRINTABLE/i;
const PROPERTY_NAME = new RegExp(
  `^(X-.*|${[
    'BEGIN|END|UID|SUMMARY|DESCRIPTION|LOCATION|COMMENT|URL|GEO|CLASS|STATUS|TRANSP|PRIORITY|CATEGORIES|RESOURCES',
    'DTSTART|DTEND|DTSTAMP|DUE|DURATION|COMPLETED|PERCENT-COMPLETE|CREATED|LAST-MODIFIED|SEQUENCE|RELATED-TO',
    'RRULE|RDATE|EXRULE|EXDATE|RECURRENCE-ID|ATTENDEE|ORGANIZER|ATTACH|CONTACT|ACTION|TRIGGER|REPEAT',
    'REQUEST-STATUS|COLOR|IMAGE|CONFERENCE|ACKNOWLEDGED|PROXIMITY',
  ].join('|')})$`,
);

export function isTextLine({ name }: Line): boolean {
  return TEXT_NAME.test(name);
}

export function isQuotedPrintable({ raw }: Pick<Line, 'raw'>): boolean {
  return QUOTED_PRINTABLE.test(raw);
}

/** Quoted-printable text ends a line with `=` to say that it goes on. */
export function endsInSoftBreak({ raw }: Line): boolean {
  return (raw.endsWith('=\r\n') || raw.endsWith('=\n') || raw.endsWith('=\r')) && isQuotedPrintable({ raw });
}

/** `Room: 12` and `https://…` look like properties, but continue a text: no program spells a property like that. */
export function continuesText(previous: Line, { name, raw }: Line): boolean {
  if (name === '') return isTextLine(previous);
  return (
    !raw.startsWith(name) && isTextLine(previous) && previous.raw.startsWith(previous.name) && !PROPERTY_NAME.test(name)
  );
}

/** An edit can leave a skipped line right after a text, where the next reading would take it for more of that text. */
export function dropJoiningStrays(component: Component): void {
  let isAfterText = false;
  component.children = component.children.filter((node) => {
    if (isComponent(node)) dropJoiningStrays(node);
    if (node.name === '') return !isAfterText;
    isAfterText = !isComponent(node) && isTextLine(node);
    return true;
  });
}
