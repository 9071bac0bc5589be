import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { digits, press, readGraph, test } from "./page";

test("a reload loses nothing, and changes can be undone", async ({ page }) => {
  await readGraph(page, "petersen", "10 vertices");
  await press(page, "Undo");
  await expect(page.locator("#canvas-caption")).toContainText("6 vertices");
  for (const name of ["Redo", "DSATUR", "Next", "Next"]) await press(page, name);
  const before = await page.locator("#graph-result").textContent();
  await page.reload();
  await expect(page.locator("#trace-count")).toHaveText("Step 2 of 10");
  await expect(page.locator("#graph-result")).toHaveText(before ?? "");
});

// Never regenerate that file: people keep such links.
test("a stored link opens whole, and a bad one says so", async ({ page }) => {
  const link = readFileSync("tests/link-v1.txt", "utf8").trim();
  await page.goto(`/${link}`);
  await expect(page.locator("#graph-result")).toContainText("Zoë and B");
  await press(page, "Puzzle");
  await expect.poll(() => digits(page)).toBe("12....2..3.....4");
  await page.goto(`/${link.slice(0, 200)}`);
  await expect(page.locator("#page-error")).toContainText("damaged");
  await page.goto("/#v2=abc");
  await expect(page.locator("#page-error")).toContainText("version 2");
});

test("long work shows progress, leaves the page alive, and stops", async ({ page }) => {
  await readGraph(page, "gnp:150,0.5", "150 vertices");
  await press(page, "Chromatic number");
  await expect(page.locator("#busy-text")).toContainText(/\d/);
  await press(page, "Stop");
  await expect(page.locator("#graph-result")).toContainText("Stopped");
  await expect(page.locator("#busy")).toBeHidden();
  await press(page, "DSATUR");
  await expect(page.locator("#trace-count")).toHaveText("Step 0 of 150");
});

for (const width of [1200, 360]) {
  test(`axe finds nothing serious, and nothing overflows, at ${width} pixels`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    for (const tab of ["Puzzle", "Graph", "Polynomial", "Statistics"]) {
      await press(page, tab);
      await expect(page.locator("section:visible")).not.toContainText("Working…");
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(
        violations.filter(({ impact }) => impact === "serious" || impact === "critical"),
      ).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
        width,
      );
      await page.screenshot({ path: test.info().outputPath(`${tab}.png`), fullPage: true });
    }
  });
}

test("the page is under 2 MB gzipped", () => {
  const sizes = readdirSync("dist").map((name) => gzipSync(readFileSync(`dist/${name}`)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(2_000_000);
});
