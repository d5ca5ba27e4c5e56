export type Child = Node | string | false | undefined;

/** The only way that anything gets onto the page. A string becomes a text node, so stored text is never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  classes: string | (string | false | undefined)[],
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  node.className = [classes].flat().filter(Boolean).join(' ');
  node.append(...children.filter((child) => child !== false && child !== undefined));
  return node;
}

export function styled<Styled extends HTMLElement>(node: Styled, variables: Record<string, string | number>): Styled {
  for (const [name, value] of Object.entries(variables)) node.style.setProperty(`--${name}`, String(value));
  return node;
}

export function tinted<Tinted extends HTMLElement>(node: Tinted, color: string | undefined): Tinted {
  return color && /^#[\da-f]{6}$/i.test(color) ? styled(node, { tint: color }) : node;
}

/** Stored text keeps its own direction, and cannot reorder what stands beside it. */
export function storedText(classes: string, text: string): HTMLElement {
  const node = element('span', classes, text);
  node.dir = 'auto';
  return node;
}

/** `key` is the same in every drawing, so that the button keeps the focus. */
export function button(
  classes: Parameters<typeof element>[1],
  { key, name }: { key: string; name?: string },
  onClick: (node: HTMLElement) => void,
  ...children: Child[]
): HTMLButtonElement {
  const node = element('button', classes, ...children);
  node.dataset.key = key;
  if (name) node.ariaLabel = name;
  node.addEventListener('click', () => onClick(node));
  return node;
}

export function buttonWithKey(key: string): HTMLElement | null {
  return document.querySelector(`[data-key="${CSS.escape(key)}"]`);
}

/** If the focused button is gone, the focus goes to the one that `fallback` selects. */
export function redraw(parent: HTMLElement, children: HTMLElement[], fallback: string): void {
  const focused = document.activeElement;
  const key = document.hasFocus() && focused instanceof HTMLElement && parent.contains(focused) && focused.dataset.key;
  parent.replaceChildren(...children);
  if (!key) return;
  (buttonWithKey(key) ?? parent.querySelector<HTMLElement>(fallback))?.focus({ preventScroll: true });
}
