import { readFileSync } from "node:fs";
import { test as base, expect, type Page } from "@playwright/test";

/** Each test opens the page, and fails on any script error or request to another site. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("request", (request) => {
      if (/^https?:/.test(request.url()) && !request.url().startsWith(`${baseURL}/`))
        faults.push(request.url());
    });
    await page.goto("/");
    await expect(page.locator("#grid input")).toHaveCount(81);
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const press = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).click();
export const cell = (page: Page, name: string) => page.locator(`#grid [aria-label^="${name}"]`);
export const vertex = (page: Page, label: string) =>
  page.locator(`#canvas [aria-label^="vertex ${label},"]`);

export const digits = (page: Page) =>
  page
    .locator("#grid input")
    .evaluateAll((all) => all.map((input) => (input as HTMLInputElement).value || ".").join(""));

export async function typePuzzle(page: Page, text: string) {
  await page.locator("#puzzle-text").fill(text);
  await expect.poll(() => digits(page)).toBe(text);
}

export async function readGraph(page: Page, text: string, size: string) {
  await press(page, "Graph");
  await page.locator("#graph-text").fill(text);
  await press(page, "Read");
  await expect(page.locator("#canvas-caption")).toContainText(size);
}

export async function downloaded(page: Page, name: string) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await file.path(), "utf8");
}
