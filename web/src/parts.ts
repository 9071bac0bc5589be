// Pieces that several tabs show.

import { byId, type Child, field, fill, html, onClick, range, setText } from "./dom";
import type { Outcome } from "./lane";
import type { Job } from "./protocol";
import { runAgain } from "./work";

const PLAY_INTERVAL = 700;
const PALETTE = 12;

/** The class that tints a colour. Its number is always shown too. */
export const tint = (colour: number): string => (colour > 0 ? `c${(colour - 1) % PALETTE}` : "");

export const paragraph = (...children: Child[]): HTMLElement => html("p", {}, ...children);

export const sentence = (text: string): string =>
  `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${count} ${count === 1 ? one : many}`;

export function listed(names: (string | undefined)[]): string {
  const shown = names.slice(0, 30).join(", ");
  return names.length > 30 ? `${shown} and ${names.length - 30} more` : shown;
}

export function warnings(messages: string[]): HTMLElement[] {
  return messages.map((message) => html("p", { class: "warning" }, `Warning: ${message}`));
}

export function button(label: string, act: () => void): HTMLElement {
  const element = html("button", { type: "button", "data-key": label }, label);
  element.addEventListener("click", act);
  return element;
}

export function save(name: string, content: string | Blob): void {
  const address = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

const addressOf = (picture: string): string => `data:image/svg+xml,${encodeURIComponent(picture)}`;

/** Saves an SVG as it is, or as a PNG at twice its size. */
export async function savePicture(name: string, picture: string, format: string): Promise<void> {
  if (format === "svg") return save(`${name}.svg`, picture);
  const image = Object.assign(new Image(), { src: addressOf(picture) });
  await image.decode();
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  save(`${name}.png`, await canvas.convertToBlob());
}

export const downloadButton = (name: string, content: string): HTMLElement =>
  button(`Download ${name}`, () => save(name, content));

/** An image runs no script, whatever its labels say. */
export function figure(name: string, picture: string, caption: string): HTMLElement {
  const image = html("img", {
    src: addressOf(picture),
    alt: caption,
  });
  const frame = html(
    "div",
    { class: "scroll", tabindex: 0, role: "group", "aria-label": name },
    image,
  );
  return html(
    "figure",
    {},
    frame,
    html("figcaption", {}, `${caption} `, downloadButton(`${name}.svg`, picture)),
  );
}

export function table(caption: string, headings: string[], rows: Child[][]): HTMLElement {
  const head = html("tr", {}, ...headings.map((heading) => html("th", { scope: "col" }, heading)));
  const body = rows.map((row) => html("tr", {}, ...row.map((cell) => html("td", {}, cell))));
  const whole = html(
    "table",
    {},
    html("caption", {}, caption),
    html("thead", {}, head),
    html("tbody", {}, ...body),
  );
  return html("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": caption }, whole);
}

/** What to show for a job that has no value. */
export function pending<J extends Job>(outcome: Outcome<J> | undefined): Child[] {
  if (outcome === undefined) return [paragraph("Working…")];
  if (outcome.error !== undefined) return [html("p", { class: "error" }, outcome.error)];
  return [paragraph("Stopped. ", button("Run again", runAgain))];
}

/** Marks which of a group's buttons is pressed. */
export function press(group: string, chosen: string): void {
  for (const each of byId(group).querySelectorAll("button")) {
    each.setAttribute("aria-pressed", String(each.value === chosen));
  }
}

/** Fills a group with a button for each of the first colours, and presses the chosen one. */
export function swatches(group: string, count: number, chosen: number | null): void {
  const swatch = (value: number): HTMLElement =>
    html("button", { type: "button", value, "data-key": value, class: tint(value) }, String(value));
  fill(byId(group), ...range(count).map((at) => swatch(at + 1)));
  press(group, String(chosen));
}

export function onChoice<T extends string>(group: string, choose: (value: T) => void): void {
  byId(group).addEventListener("click", ({ target }) => {
    const chosen = (target as Element).closest("button");
    if (chosen) choose(chosen.value as T);
  });
}

/** Back, forward, play and a slider. It returns what draws them, or hides them for no steps. */
export function stepper(
  id: string,
  go: (step: number) => void,
): (step?: number, last?: number) => void {
  let [now, end] = [0, 0];
  let timer: number | undefined;
  const pause = (): void => {
    clearInterval(timer);
    timer = undefined;
    setText(`${id}-play`, "Play");
  };
  const move = (step: number): void => go(Math.min(Math.max(step, 0), end));
  onClick(`${id}-back`, () => move(now - 1));
  onClick(`${id}-next`, () => move(now + 1));
  onClick(`${id}-play`, () => {
    if (timer !== undefined) return pause();
    if (now === end) move(0);
    timer = setInterval(
      () => (byId(id).checkVisibility() ? move(now + 1) : pause()),
      PLAY_INTERVAL,
    );
    setText(`${id}-play`, "Pause");
  });
  field(`${id}-slider`).addEventListener("input", () => move(field(`${id}-slider`).valueAsNumber));
  return (step = 0, last = 0) => {
    [now, end] = [step, last];
    if (now === end) pause();
    byId(id).hidden = end === 0;
    Object.assign(field(`${id}-slider`), { max: end, value: now });
    setText(`${id}-count`, `Step ${now} of ${end}`);
  };
}

export const randomSeed = (): number => Math.floor(Math.random() * 2 ** 32);
