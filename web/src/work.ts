// The page's three lanes of work, and the results that it keeps.

import { byId } from "./dom";
import { Lane, type Outcome } from "./lane";
import type { Job, Jobs } from "./protocol";
import { redraw } from "./store";

const MOST_RESULTS = 24;

/** For what is always brief. Its jobs queue, so that none is stopped. */
const quick = new Lane(() => {});
/** For what the current view shows. */
const views = new Lane(showProgress);
/** For what a button does once. */
export const actions = new Lane(showProgress);

const results = new Map<string, Outcome<Job> | undefined>();
let queue: Promise<unknown> = Promise.resolve();
let viewKey: string | undefined;
let isViewWanted = false;

function showProgress(): void {
  const progress = actions.progress ?? views.progress;
  byId("busy").hidden = progress === undefined;
  byId("busy-text").textContent = progress?.message || "Working…";
  if (progress?.fraction === undefined) byId("busy-bar").removeAttribute("value");
  else byId("busy-bar").setAttribute("value", String(progress.fraction));
}

function keep(key: string, outcome: Outcome<Job> | undefined): void {
  results.delete(key);
  results.set(key, outcome);
  for (const old of [...results.keys()].slice(0, -MOST_RESULTS)) results.delete(old);
}

function recall<J extends Job>(
  key: string,
  start: () => Promise<Outcome<J>>,
): Outcome<J> | undefined {
  const isNew = !results.has(key);
  keep(key, results.get(key));
  if (isNew) {
    void start().then((outcome) => {
      if (results.has(key)) keep(key, outcome);
      redraw();
    });
  }
  return results.get(key) as Outcome<J> | undefined;
}

/** The outcome of a brief job, if it has come. The page is drawn again when it does. */
export function brief<J extends Job>(job: J, input: Jobs[J][0]): Outcome<J> | undefined {
  return recall(JSON.stringify([job, input]), () => {
    const next = queue.then(() => quick.run(job, input));
    queue = next;
    return next;
  });
}

/** The same for the one job of a view, which may be long. */
export function long<J extends Job>(job: J, input: Jobs[J][0]): Outcome<J> | undefined {
  const key = JSON.stringify([job, input]);
  if (key !== viewKey) abandonView();
  [viewKey, isViewWanted] = [key, true];
  return recall(key, () => views.run(job, input));
}

function abandonView(): void {
  if (viewKey === undefined) return;
  const outcome = results.get(viewKey);
  if (outcome === undefined) views.stop();
  if (outcome?.value === undefined) results.delete(viewKey);
  viewKey = undefined;
}

/** Draws a view, and stops any work that it no longer waits for. */
export function drawing(draw: () => void): void {
  isViewWanted = false;
  draw();
  if (!isViewWanted) abandonView();
}

export function runAgain(): void {
  abandonView();
  redraw();
}

export function stop(): void {
  actions.stop();
  views.stop();
}
