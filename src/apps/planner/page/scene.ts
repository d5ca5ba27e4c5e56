/** Everything that one drawing of the page depends on. */
import type { Day } from '../../../core/time/moment.ts';
import type { Agenda, AgendaEntry, AgendaLayout, DayLayout } from '../day-layout.ts';
import type { Jump } from './navigation.ts';
import type { Ticks } from './ticks.ts';

/** What the user can do. A control that the host or the policy forbids is absent, and so is its button. */
export interface Controls {
  /** The click handler for a jump, or `undefined` if its days cannot be had. */
  goTo(move: Jump): (() => void) | undefined;
  refresh?(): void;
  ticks?: Ticks;
  join?(url: string): void;
  /** Fills in text that the agenda cut short. */
  readWhole?(entry: AgendaEntry): Promise<void>;
  /** Adds the overdue reminders that the agenda left out. */
  readOverdue?(): void;
  /** The keys of the folded lists that the user has opened. */
  unfolded: Set<string>;
  draw(): void;
}

export interface Scene extends Controls {
  agenda: Agenda;
  /** The planner action that gave the agenda. */
  action: string;
  layout: AgendaLayout;
  /** Those of the layout's days that are shown. */
  days: DayLayout[];
  today: Day;
  /** The present, in minutes of today. Absent once the agenda is too old to say what is next. */
  now?: number;
  width: number;
}
