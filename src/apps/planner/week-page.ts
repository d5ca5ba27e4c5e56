import type { Envelope } from '../../core/results/envelope.ts';
import page from './page/index.html';

const SLOT = '<script type="application/json" id="agenda">';

/** With an agenda written into it, the page stands alone; without, it asks its MCP host for one. */
export function weekPage(agenda?: Envelope): string {
  // Only ASCII goes in, and no "<": stored text can neither end the element nor reach a terminal as a control.
  const json = (agenda ? JSON.stringify(agenda) : '').replace(
    /[<\x7f-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return page.replace(SLOT, () => SLOT + json);
}
