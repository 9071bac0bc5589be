// A worker that does one job at a time, and can be stopped at any moment.

import type { Job, Jobs, Order, Progress, Reply } from "./protocol";

/** A job that was stopped has neither. */
export interface Outcome<J extends Job> {
  value?: Jobs[J][1];
  error?: string;
}

const compiled = fetch("engine_bg.wasm")
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

export class Lane {
  progress: Progress | undefined;
  #worker: Worker | undefined;
  #finish: ((outcome: Outcome<Job>) => void) | undefined;

  constructor(private readonly onProgress: () => void) {}

  /** Stops any job in hand, and runs this one. */
  run<J extends Job>(job: J, input: Jobs[J][0], file?: Uint8Array): Promise<Outcome<J>> {
    this.stop();
    return new Promise((resolve) => {
      const finish = (outcome: Outcome<Job>): void => {
        if (this.#finish !== finish) return;
        [this.#finish, this.progress] = [undefined, undefined];
        this.onProgress();
        resolve(outcome as Outcome<J>);
      };
      [this.#finish, this.progress] = [finish, { message: "" }];
      this.onProgress();
      const worker = this.#worker ?? new Worker("worker.js", { type: "module" });
      this.#worker = worker;
      worker.onerror = (): void => this.#end({ error: "the page's worker did not start" });
      worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
        if (this.#finish !== finish) return;
        if ("progress" in data) {
          this.progress = data.progress;
          this.onProgress();
        } else if ("crashed" in data && data.crashed) this.#end(data);
        else finish(data as Outcome<Job>);
      };
      const request = JSON.stringify({ job, ...input });
      compiled.then(
        (module) => worker.postMessage({ module, request, file } satisfies Order),
        (cause: unknown) => finish({ error: `the engine did not load: ${cause}` }),
      );
    });
  }

  stop(): void {
    if (this.#finish !== undefined) this.#end({});
  }

  #end(outcome: Outcome<Job>): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#finish?.(outcome);
  }
}
