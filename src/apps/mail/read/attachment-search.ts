/** The pages or passages of an attachment's text that match a search. */
import type { ResultRecord } from '../../../core/results/envelope.ts';
import { matcherOf } from '../../../core/search/match.ts';
import { joined, type Query, wantedLeaves } from '../../../core/search/query.ts';
import type { DocumentText } from '../content/documents/types.ts';

/** About a screen of text. A cut falls at the end of a line where there is one, or else of a word. */
const PASSAGE = /.{1,1200}$|.{1,1200}\n|.{1,1200}\s|.{1,1200}/gsu;
/** How much of the next part is looked at for a phrase that runs on into it. */
const RUN_ON = 200;

interface Part extends ResultRecord {
  text: string;
}

/** Each passage says where it is: its line, the heading or sheet above it, and the first row of a table that it continues. */
function passagesOf(text: string): Part[] {
  let line = 1;
  let heading: string | undefined;
  let firstRow: string | undefined;
  return (text.match(PASSAGE) ?? []).map((passage) => {
    const part = { line, heading, firstRow, text: passage.trim() };
    const lines = passage.replace(/\n$/, '').split('\n');
    line += lines.length - (passage.endsWith('\n') ? 0 : 1);
    heading = lines.findLast((each) => /^#+ /.test(each))?.replace(/^#+ /, '') ?? heading;
    for (const each of lines)
      firstRow = each === '' ? undefined : (firstRow ?? (each.includes(' | ') ? each : undefined));
    return part;
  });
}

/** If only the whole text has all the words, the parts that have any of them match. */
export function matchingParts({ text, pages }: Pick<DocumentText, 'text' | 'pages'>, query: Query): Part[] {
  const parts = pages?.map((page, index) => ({ page: index + 1, text: page })) ?? passagesOf(text);
  const matches = matcherOf(query);
  const exact = parts.filter((part) => matches([part.text]));
  if (exact.length > 0 || !matches([text])) return exact;
  const hasAny = matcherOf(joined('or', wantedLeaves(query)));
  return parts.filter((part, index) => {
    const next = parts[index + 1]?.text.slice(0, RUN_ON) ?? '';
    return hasAny([part.text]) || (!hasAny([next]) && hasAny([`${part.text}\n${next}`]));
  });
}
