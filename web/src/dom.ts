// Elements are built from nodes and never from markup, so that users' text stays text.

type Attributes = Record<string, string | number | boolean | undefined>;
export type Child = Node | string | null | undefined | false;

export function byId<E extends Element = HTMLElement>(id: string): E {
  const element = document.querySelector<E>(`#${id}`);
  if (element === null) throw new Error(`the page has no ${id}`);
  return element;
}

export const field = (id: string): HTMLInputElement => byId(id);

function build<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

export function html(tag: string, attributes: Attributes = {}, ...children: Child[]): HTMLElement {
  return build(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces an element's content. The focus stays with whatever has the same `data-key`. */
export function fill(element: Element, ...children: Child[]): void {
  const active = document.activeElement;
  const key = element.contains(active) ? active?.getAttribute("data-key") : undefined;
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
  if (key)
    element.querySelector<HTMLElement>(`[data-key="${key}"]`)?.focus({ preventScroll: true });
}

/** Leaves the caret alone when nothing has changed. */
export function setValue(input: HTMLInputElement, value: string): void {
  if (input.value !== value) input.value = value;
}

export function setText(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function onClick(id: string, act: () => void): void {
  byId(id).addEventListener("click", act);
}

export function classes(flags: Record<string, boolean | undefined>): string {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}

export const range = (length: number): number[] => Array.from({ length }, (_, at) => at);
