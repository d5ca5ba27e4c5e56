/** The parts of a line that say nothing of time: its list or calendar, tags, priority, place and alert. */
import { fold } from '../../core/names.ts';
import { DAY, MINUTE } from '../../core/time/zone.ts';
import { type Draft, type Piece, TAKEN, WORD_END, words } from './draft.ts';
import { lengthIn } from './lengths.ts';
import { endsClause, endsInDeterminer, endsInPreposition, LENGTH, startsClause } from './vocabulary.ts';

const COLLECTION_MARK = /(?<=^| )[#/](?=\S)/g;
const WORD_ENDS = new RegExp(`(?<! )${WORD_END}`, 'g');
const TAG = words(`[#@][^ ,;!?.:()#@${TAKEN}]+`);
const ENDS_LINE = new RegExp(`^ ?(?:$|[#@${TAKEN}])`);
const PRIORITY = words(
  'p(?<number>[1-4])|!(?<bang>[1-4])|(?<marks>!!!?)|(?:!|priority:? )(?<word>high|medium|low)|(?<adjective>high|medium|low)[ -]priority',
);
const LEVELS = ['high', 'medium', 'low', 'none'];
const ALERT = words(
  `(?:(?:with )?(?:an? )?(?:alert|alarm|reminder)|remind me|alert me) (?<length>${LENGTH})(?: (?:before|earlier|early|ahead))?`,
);
/** A place runs on to the next part that was read, or to the people or the purpose. Only its first word is matched. */
const PLACE = new RegExp(
  `(?<= )(?<lead>at |@ ?|in |on |via )(?=(?<place>[^${TAKEN} ][^${TAKEN}]*?)(?:[,.]? ?(?:$|${TAKEN})| (?:with|w/|for|about|to|re|[-–—]) ))`,
  'gi',
);
const NOT_A_PLACE = /\b(?:look(?:ing)?|aim|good|better|stay|work|check) $|^(?:least|last|first|once|all|risk)\b/i;

export function mentionsCollection(draft: Draft): boolean {
  return draft.find(COLLECTION_MARK).length > 0;
}

/** Spaces, hyphens and emoji do not count, so that "#home-repairs" names "🔧 Home Repairs". */
function spelling(name: string): string {
  return fold(name).replace(/[^\p{L}\p{N}]/gu, '');
}

/** The list or calendar that "#name" or "/name" stands for. A name of several words wins over its first word. */
export function takeCollection(draft: Draft, names: string[]): string | undefined {
  for (const { index, before, after } of draft.find(COLLECTION_MARK)) {
    for (const end of [...after.matchAll(WORD_ENDS)].reverse()) {
      const typed = after.slice(0, end.index);
      const alike = names.filter((name) => spelling(name) && spelling(name) === spelling(typed));
      if (alike.length === 0 || /[#@]| \W+$/.test(typed)) continue;
      const lead = /\b(?:to|in) $/i.exec(before)?.[0].length ?? 0;
      draft.take(draft.piece(index - lead, lead + 1 + end.index));
      // Among several, the name as typed goes on to the rules that every name follows.
      return alike.length === 1 ? alike[0] : typed;
    }
  }
  return undefined;
}

/** "Fix #4521", "Post in #general" and "Ping @maria" hold no tag. */
export function findTags(draft: Draft, mark: '#' | '@'): Piece[] {
  return draft.find(TAG).filter(({ text, before, after }) => {
    if (!text.startsWith(mark) || /^.\d/.test(text) || !/^.[\p{L}\p{M}\p{N}_-]+$/u.test(text)) return false;
    if (endsInPreposition(before) || endsInDeterminer(before) || /\b(?:in|on|with|at) $/i.test(before)) return false;
    return mark === '#' || (ENDS_LINE.test(after) && /\S \S/.test(before));
  });
}

/** As `high`, `medium`, `low` or `none`. In "Triage P1 incidents" and "Read p2 of the lease" it is the title's. */
export function takePriority(draft: Draft): string | undefined {
  const piece = draft.takeFirst(PRIORITY, ({ text, before, after }) => {
    if (text.startsWith('!')) return true;
    if (endsInPreposition(before) || endsInDeterminer(before) || /\b(?:as|on|is) $/i.test(before)) return false;
    return /^p\d/.test(text) ? !/^ of /.test(after) : endsClause(after);
  });
  if (!piece) return undefined;
  const { number, bang, marks, word, adjective } = piece.groups;
  return word ?? adjective ?? LEVELS[marks ? 3 - marks.length : Number(number ?? bang) - 1];
}

/** The minutes before, of "alert 15 min before". */
export function takeAlert(draft: Draft): number | undefined {
  const lengthOf = ({ groups }: Piece) => lengthIn(groups.length ?? '');
  const piece = draft.takeFirst(ALERT, (each) => each.before !== '' && lengthOf(each)?.months === 0);
  const length = piece && lengthOf(piece);
  return length && (length.days * DAY + length.elapsed) / MINUTE;
}

/** "In" and "on" have many other uses, so they need a room, a service for calls, or a name just after the date. */
function isPlace({ text, before, groups: { lead = '', place = '' } }: Piece): boolean {
  if (NOT_A_PLACE.test(place)) return false;
  if (lead.startsWith('@')) return true;
  if (lead === 'at ') return !NOT_A_PLACE.test(before);
  if (lead !== 'in ') return /^(?:zoom|teams|(?:google )?meet|skype|facetime|webex)$/.test(place);
  return /\b(?:room|hall|office|building)\b/.test(place) || (startsClause(before) && /^in (?:the |[^a-z])/.test(text));
}

export function takePlace(draft: Draft): string | undefined {
  const piece = draft
    .find(PLACE)
    .map(({ index, groups }) => draft.piece(index, `${groups.lead}${groups.place}`.length, groups))
    .find(isPlace);
  return (
    piece &&
    draft
      .take(piece)
      .text.slice(piece.groups.lead?.length)
      .replace(/^["“](.*)["”]$/, '$1')
  );
}
