/** The page draws the agenda that was written into it or, inside an MCP host, the one that the host hands it. */
import { addDays } from '../../../core/time/moment.ts';
import { withAllOverdue } from '../all-overdue.ts';
import {
  type Agenda,
  type AgendaEntry,
  type AgendaLayout,
  callForWhole,
  DAY_MINUTES,
  layoutOf,
  type PageData,
  restoreCutText,
} from '../day-layout.ts';
import { closeCard, isCardOpen } from './card.ts';
import { presentOn } from './clock.ts';
import { redraw } from './dom.ts';
import { setLocale } from './format.ts';
import { Host } from './host.ts';
import { agendaAround, type CallArguments, loadAgenda, MAX_DAYS } from './load.ts';
import { holds, type Jump, moved, type Position, type Range } from './navigation.ts';
import type { Controls } from './scene.ts';
import { Ticks } from './ticks.ts';
import { notice, type Problem, pageView } from './view.ts';
import { visibleArea } from './visible-area.ts';

const DRAWN_ACTIONS = ['agenda', 'free_slots', 'conflicts'];
const PADDING = 32;
const REFRESH_MS = 5 * 60_000;

const data: PageData = JSON.parse(document.getElementById('data')?.textContent ?? '');
const main = document.querySelector('main') ?? document.body;
const unfolded = new Set<string>();
/** The arguments of the assistant's call. */
let asked: CallArguments = {};
let loaded: { agenda: Agenda; layout: AgendaLayout; range: Range; args: CallArguments; shown: Position } | undefined;
/** Where a load that is under way leads. The next click counts from there. */
let destination: Position | undefined;
let problem: Problem | undefined;
/** Only the latest of several loads is drawn. */
let latestLoad = 0;
/** When the page last loaded, or the user last did something to an entry. */
let activeAt = 0;

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function view(): HTMLElement[] {
  if (!loaded) return problem ? [notice(problem, 'alert')] : [];
  const { agenda, layout, shown } = loaded;
  const days = layout.days.filter(({ day }) => holds(shown, { first: day, days: 1 }));
  const action = String(asked.action ?? 'agenda');
  const width = main.clientWidth - PADDING;
  return pageView({ ...controls(), ...presentOn(agenda), agenda, layout, days, action, width }, problem);
}

function draw(): void {
  redraw(main, view(), 'nav [aria-pressed=true]');
}

function accept(agenda: Agenda, args: CallArguments, shown?: Position): void {
  const layout = layoutOf(agenda, MAX_DAYS);
  const range = { first: layout.days[0]?.day ?? '', days: layout.days.length };
  loaded = { agenda: { timezone: args.timezone, ...agenda }, layout, range, args, shown: shown ?? range };
}

function settle(failure?: Problem): void {
  [destination, problem, main.ariaBusy] = [undefined, failure, 'false'];
  closeCard();
  draw();
}

/** If the load fails, the days that are shown stay. */
async function load(args: CallArguments, shown?: Position, read = loadAgenda): Promise<void> {
  const mine = ++latestLoad;
  [destination, main.ariaBusy, activeAt] = [shown, 'true', Date.now()];
  try {
    const agenda = await read(host, args);
    if (mine !== latestLoad) return;
    accept(agenda, args, shown);
    settle();
  } catch (error) {
    const remedy = host.canCallTools ? { label: 'Try again', run: () => void load(args, shown) } : undefined;
    if (mine === latestLoad) settle({ text: messageOf(error), remedy });
  }
}

/** Loads the agenda again by its dates, since the assistant's "tomorrow" may mean another day by now. */
function refresh(): void {
  if (loaded) void load({ ...loaded.args, ...loaded.agenda.window }, loaded.shown);
}

/** Keeps a page that is in sight up to date. An error stops that, since the user may have declined the call. */
async function refreshIfOld(): Promise<void> {
  const isDue = (): boolean => Date.now() - activeAt >= REFRESH_MS && !problem && !isCardOpen();
  if (!host.canCallTools || document.hidden || !isDue()) return;
  if ((await visibleArea()).height > 0 && isDue()) refresh();
}

function goTo(move: Jump): (() => void) | undefined {
  if (!loaded) return undefined;
  const current = loaded;
  const { agenda, layout, range } = current;
  const target = (): Position => moved(destination ?? current.shown, move, presentOn(agenda).today, data.firstWeekday);
  const isWhole = !agenda.nextCursor && layout.days.every(({ covered }) => covered.to - covered.from === DAY_MINUTES);
  const isAtHand = (to: Range): boolean => holds(range, to) && (!host.canCallTools || isWhole);
  if (!host.canCallTools && !isAtHand(target())) return undefined;
  return () => {
    const to = target();
    if (!isAtHand(to)) return void load({ ...asked, startDate: to.first, endDate: addDays(to.first, to.days - 1) }, to);
    latestLoad++;
    current.shown = to;
    settle();
  };
}

/** Runs something that the user does to an entry, and shows its error. */
async function attempt(work: () => Promise<unknown>): Promise<void> {
  [problem, activeAt] = [undefined, Date.now()];
  draw();
  await work().catch((error) => {
    problem = { text: messageOf(error), remedy: host.canCallTools ? { label: 'Refresh', run: refresh } : undefined };
  });
  draw();
}

async function readWhole(entry: AgendaEntry): Promise<void> {
  const call = callForWhole(entry);
  if (call) await attempt(async () => restoreCutText(entry, (await host.callTool<Agenda>(...call)).records[0]));
}

function readOverdue(): void {
  const current = loaded;
  if (!current) return;
  void attempt(async () => {
    const agenda = await withAllOverdue(current.agenda, (tool, args) => host.callTool(tool, args));
    if (loaded === current) accept(agenda, current.args, current.shown);
  });
}

function controls(): Controls {
  const always = { goTo, unfolded, draw };
  if (data.agenda) return { ...always, join: (url) => void open(url, '_blank', 'noreferrer') };
  return {
    ...always,
    ...(host.canCallTools && { refresh, readWhole, readOverdue, ticks: data.canTick ? ticks : undefined }),
    ...(host.canOpenLinks && { join: (url: string) => void attempt(() => host.openLink(url)) }),
  };
}

const host = new Host({
  onContext({ theme, locale }) {
    if (theme) document.documentElement.dataset.theme = theme;
    if (locale) setLocale(locale);
    draw();
  },
  onInput(args) {
    asked = args;
    main.dataset.action = String(args.action);
  },
  onResult(result) {
    loaded = undefined;
    if (!DRAWN_ACTIONS.includes(String(asked.action ?? 'agenda'))) settle();
    else void load(asked, undefined, () => agendaAround(host, result, asked));
  },
  onCancel: () => settle(),
});
const ticks = new Ticks(host, attempt);

let drawnWidth = innerWidth;
addEventListener('resize', () => {
  if (drawnWidth !== innerWidth) draw();
  drawnWidth = innerWidth;
});
// The line for "now" moves on.
setInterval(() => {
  draw();
  void refreshIfOld();
}, 60_000);
document.addEventListener('visibilitychange', refreshIfOld);

if (data.agenda) {
  accept(data.agenda, {});
  settle();
} else host.connect().catch((error) => settle({ text: messageOf(error) }));
