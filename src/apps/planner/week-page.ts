import { jsonEscaping } from '../../core/json.ts';
import { effectRefusal, type Policy } from '../../core/settings/policy.ts';
import { firstWeekday } from '../../core/time/week.ts';
import type { Agenda, PageData } from './day-layout.ts';
import page from './page/index.html';

const SLOT = '<script type="application/json" id="data">';

function pageWith(data: Omit<PageData, 'firstWeekday'>): string {
  // Only ASCII goes in, and no "<": stored text can neither end the element nor reach a terminal as a control.
  const json = jsonEscaping({ ...data, firstWeekday: firstWeekday() }, /[<\x7f-\uffff]/g);
  return page.replace(SLOT, () => SLOT + json);
}

export function standalonePage(agenda: Agenda): string {
  return pageWith({ agenda });
}

/** The page that asks its MCP host for an agenda. `canAsk` is whether that host can ask the user to confirm a write. */
export function hostedPage(policy: Policy, canAsk: boolean): string {
  return pageWith({ canTick: !effectRefusal(policy, 'reminders', 'write') && (canAsk || !policy.confirmEveryWrite) });
}
