// Runs the engine off the page's thread.

import { answer, initSync } from "./generated/engine";
import type { Order, Reply } from "./protocol";

const PROGRESS_INTERVAL = 100;

const send = (reply: Reply): void => postMessage(reply);
let lastReport = 0;

Object.assign(globalThis, {
  reportProgress(message: string, fraction?: number): void {
    if (performance.now() - lastReport < PROGRESS_INTERVAL) return;
    lastReport = performance.now();
    send({ progress: { message, fraction } });
  },
});

self.onmessage = ({ data: { module, request, file } }: MessageEvent<Order>): void => {
  try {
    initSync({ module });
    send({ value: JSON.parse(answer(request, file ?? new Uint8Array())) });
  } catch (error) {
    const crashed = typeof error !== "string";
    const cause = `the work ended early, most likely for lack of memory (${error})`;
    send({ error: crashed ? cause : error, crashed });
  }
};
