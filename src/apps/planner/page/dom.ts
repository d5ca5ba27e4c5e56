type Child = Node | string | false | undefined;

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

export function button(label: string, name: string, onClick: () => void): HTMLButtonElement {
  const node = element('button', '', label);
  node.ariaLabel = name;
  node.addEventListener('click', onClick);
  return node;
}
