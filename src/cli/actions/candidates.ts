/** The items that the start of an id, or words of a title, could mean. Every read here passes the gate. */
import { fold } from '../../core/names.ts';
import type { ResultRecord } from '../../core/results/envelope.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { learnId } from '../../core/short-id.ts';
import type { Arguments } from '../../core/tools/arguments.ts';
import type { Tool } from '../../core/tools/definition.ts';
import { replyRows } from '../output/render.ts';
import { perform, performAsRead } from '../perform.ts';

export interface Candidates {
  records: ResultRecord[];
  /** There may be others, which were not read. */
  isPartial: boolean;
}

type Read = (args: Arguments) => Promise<Candidates>;

interface Finder {
  /** The reads that may hold the title, in order: a later one is tried only if the earlier ones had no match. */
  searches(search: string, call: Arguments): Arguments[];
  /** What the start of an id looks like. It has four characters at least, so that a short word is never one. */
  idStart?: RegExp;
  /** The read that lists every id, for a tool that has no `itemIds`. */
  listing?(call: Arguments): Arguments;
}

const LARGEST_PAGE = 1_000;
const MAX_PAGES = 30;
const SHORT_ID = /^[a-z]{4,10}$/;
const HEX_ID = /^[\da-f]{4}\S*$/i;

function listed(idStart: RegExp, listing: (call: Arguments) => Arguments): Finder {
  return { idStart, listing, searches: (_, call) => [listing(call)] };
}

/**
 * How to look up each noun. A shortcut runs only by its whole name, and the start of a note's or a mail's id is another
 * one's id.
 */
export const FINDERS: Record<string, Finder> = {
  reminders: {
    idStart: SHORT_ID,
    searches(search, { action, completed, shift, dueDate }) {
      const [open, done] = [
        { action: 'read', search },
        { action: 'read', search, completed: true },
      ];
      if (action === 'copy') return [open, done];
      if (completed !== undefined && /^(false|no|off|0)$/i.test(String(completed))) return [done];
      return completed || shift || dueDate ? [open] : [open, done];
    },
  },
  events: {
    idStart: SHORT_ID,
    searches: (search, { occurrenceDate }) => [
      ...(occurrenceDate ? [{ action: 'read', search, startDate: occurrenceDate, endDate: occurrenceDate }] : []),
      { action: 'read', search, startDate: 'today' },
      { action: 'read', search },
    ],
  },
  subtasks: listed(HEX_ID, ({ reminderId }) => ({ action: 'read', reminderId })),
  lists: listed(HEX_ID, () => ({ action: 'read' })),
  calendars: listed(HEX_ID, () => ({ action: 'read' })),
  history: listed(/^\d[\da-z]{3,}$/, () => ({ action: 'read' })),
  notes: { searches: (search) => [{ action: 'search', search }] },
  contacts: {
    idStart: HEX_ID,
    listing: () => ({ action: 'search' }),
    searches: (search) => [{ action: 'search', search }],
  },
  mail: { searches: (search) => (/^t?\d+\*$/.test(search) ? [] : [{ action: 'search', search, searchBodies: false }]) },
};

export function recordTitle({ title, subject, name, summary }: ResultRecord): string {
  return String(title ?? subject ?? name ?? summary ?? '');
}

export function isWholeTitle(record: ResultRecord, words: string): boolean {
  return fold(recordTitle(record)).trim() === fold(words).trim();
}

/** A search for the beginnings of these words, in which a title's own colon, minus or quote is no operator. */
function searchForBeginnings(words: string): string {
  const beginnings = words.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}'’.-]*/gu) ?? [];
  return beginnings.map((word) => `${word}*`).join(' ') || words;
}

function readerOf(settings: Settings, tool: Tool): Read {
  return async (args) => {
    const records: ResultRecord[] = [];
    let cursor: string | undefined;
    for (let page = 0; page < MAX_PAGES && (page === 0 || cursor); page++) {
      const { envelope } = await perform(settings, tool, { ...args, limit: LARGEST_PAGE, cursor });
      records.push(...replyRows(envelope));
      cursor = envelope.nextCursor;
    }
    return { records, isPartial: cursor !== undefined };
  };
}

/** Listing ids alone is far quicker than reading every reminder or event. The first batch holds the likeliest. */
async function itemsByIdStart(settings: Settings, tool: Tool, start: string): Promise<Candidates> {
  const ids = new Set<string>();
  await performAsRead(settings, tool, 'read', async (context) => {
    for await (const batch of (await tool.itemIds?.list({ ...context, warn() {} })) ?? []) {
      for (const id of batch) if (learnId(id).startsWith(start)) ids.add(id);
      break;
    }
    return {};
  });
  const replies = await Promise.all([...ids].map((id) => perform(settings, tool, { action: 'read', id })));
  return { records: replies.flatMap(({ envelope }) => envelope.records.slice(0, 1)), isPartial: false };
}

export async function byIdStart(settings: Settings, tool: Tool, start: string, call: Arguments): Promise<Candidates> {
  const { idStart, listing } = FINDERS[tool.noun] ?? {};
  if (!idStart?.test(start)) return { records: [], isPartial: false };
  if (!listing) return itemsByIdStart(settings, tool, start);
  const { records, isPartial } = await readerOf(settings, tool)(listing(call));
  const found = records.filter(({ id }) => String(id).toLowerCase().startsWith(start.toLowerCase()));
  return { records: found, isPartial: isPartial && found.length > 0 };
}

/** The pieces of a split series are one match, since the id of the last reaches them all. */
function withoutEarlierPieces(records: ResultRecord[]): ResultRecord[] {
  const ids = new Set(records.map(({ id }) => id));
  return records.filter(({ continuesAs }) => continuesAs === undefined || !ids.has(continuesAs));
}

export async function byTitle(settings: Settings, tool: Tool, words: string, call: Arguments): Promise<Candidates> {
  // With no words to look for, every title would match.
  if (words.trim() === '') return { records: [], isPartial: false };
  const [{ searchForWords }, { matcherOf }] = await Promise.all([
    import('../../core/search/parse.ts'),
    import('../../core/search/match.ts'),
  ]);
  // Each word must begin a word of the title: "art" is not in "Start".
  const hasWords = matcherOf(searchForWords(words, 'prefix').query);
  for (const args of FINDERS[tool.noun]?.searches(searchForBeginnings(words), call) ?? []) {
    const { records, isPartial } = await readerOf(settings, tool)(args);
    const found = records.filter((record) => hasWords([recordTitle(record)]));
    if (found.length > 0) return { records: withoutEarlierPieces(found), isPartial };
  }
  return { records: [], isPartial: false };
}
