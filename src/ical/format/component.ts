/** Reading and changing a component, leaving the lines that are not named as they are. */
import { type Line, newLine, partsOf, unfold } from './line.ts';
import { NO_ENCODING, readText, textLine } from './text.ts';

export interface Component {
  readonly name: string;
  begin?: Line;
  end?: Line;
  children: Node[];
}

export type Node = Line | Component;

export function isComponent(node: Node): node is Component {
  return 'children' in node;
}

export function newComponent(name: string, children: Node[]): Component {
  return { name, begin: newLine('BEGIN', name), end: newLine('END', name), children };
}

export function copyOf(component: Component): Component {
  return { ...component, children: component.children.map((node) => (isComponent(node) ? copyOf(node) : node)) };
}

export function componentsOf(parent: Component, name: string): Component[] {
  return parent.children.filter((node): node is Component => node.name === name && isComponent(node));
}

export function linesOf(component: Component, name: string): Line[] {
  return component.children.filter((node): node is Line => node.name === name && !isComponent(node));
}

export function lineOf(component: Component, name: string): Line | undefined {
  for (const node of component.children) if (node.name === name && !isComponent(node)) return node;
  return undefined;
}

/** An empty text counts as none. */
export function textOf(component: Component, name: string): string | undefined {
  const line = lineOf(component, name);
  return (line && readText(line)) || undefined;
}

/** A keyword or number, in upper case; empty if there is none. */
export function keywordOf(component: Component, name: string): string {
  const line = lineOf(component, name);
  return line ? partsOf(line).value.trim().toUpperCase() : '';
}

export function remove(component: Component, ...names: string[]): void {
  component.children = component.children.filter((node) => !names.includes(node.name));
}

/** Properties must come before nested components. */
export function addLine(component: Component, line: Line): void {
  const nested = component.children.findIndex(isComponent);
  component.children.splice(nested < 0 ? component.children.length : nested, 0, line);
}

/** Puts `lines` where the lines of that name stood. */
export function setLines(component: Component, name: string, lines: Line[]): void {
  const old = linesOf(component, name);
  const kept = lines.map((line, index) => {
    const before = old[index];
    return before && unfold(before.raw) === unfold(line.raw) ? before : line;
  });
  component.children = component.children.flatMap((node) => (node.name === name ? (kept.shift() ?? []) : node));
  for (const line of kept) addLine(component, line);
}

export function setLine(component: Component, line: Line): void {
  setLines(component, line.name, [line]);
}

/** Sets a text as a patch does: `undefined` leaves it and `null` removes it. Returns whether the text changed. */
export function setText(component: Component, name: string, text: string | null | undefined): boolean {
  if (text === undefined || (text || undefined) === textOf(component, name)) return false;
  const old = lineOf(component, name);
  const parameters = old && { ...partsOf(old).parameters, ...NO_ENCODING, ALTREP: undefined };
  setLines(component, name, text ? [textLine(name, text, parameters)] : []);
  return true;
}
