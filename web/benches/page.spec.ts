// Times the page from a click to its answer. Usage: DATA=FOLDER npm run bench

import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { readGraph, test, typePuzzle } from "../tests/page";

/** The milliseconds until a click makes some words appear. */
function timed(page: Page, button: string, place: string, words: string): Promise<number> {
  return page.evaluate(
    ({ button, place, words }) =>
      new Promise<number>((resolve) => {
        const [started, target] = [performance.now(), document.querySelector(place) as Element];
        new MutationObserver(
          () => target.textContent?.includes(words) && resolve(performance.now() - started),
        ).observe(target, { childList: true });
        document.querySelector<HTMLElement>(`button[value=${button}]`)?.click();
      }),
    { button, place, words },
  );
}

test("the hardest puzzles and the polynomial of grid:8x8", async ({ page }) => {
  const puzzles =
    readFileSync(`${process.env.DATA}/puzzles/hardest-1106.txt`, "utf8").match(/^[.\d]{81}/gm) ??
    [];
  expect(puzzles.length).toBeGreaterThan(0);
  const times = [];
  for (const puzzle of puzzles.slice(0, 50)) {
    await typePuzzle(page, puzzle.replaceAll("0", "."));
    // A person would not click before the grid has been painted.
    await page.waitForTimeout(200);
    times.push(await timed(page, "solve", "#puzzle-result", "unique"));
  }
  console.log(`the first solve, which also compiles the solver: ${times.shift()?.toFixed(1)} ms`);
  times.sort((a, b) => a - b);
  console.log(
    `solving: median ${times[25]?.toFixed(1)} ms, slowest ${times.at(-1)?.toFixed(1)} ms`,
  );
  await readGraph(page, "grid:8x8", "64 vertices");
  console.log(
    `grid:8x8: ${(await timed(page, "polynomial", "#polynomial-result", "P(λ) =")).toFixed(0)} ms`,
  );
});
