import type { Engine } from "../package/engine.js";
import type { Call, Reply } from "./worker.js";

/** The bundled `worker.ts`. It is part of this script, so that a new worker needs no network. */
declare const WORKER_SOURCE: string;

const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

type Method = Exclude<keyof Engine, "backend">;

export class Cancelled extends Error {}

/** The page starts with a small build of the engine, and a fast one replaces that when it has come. */
export interface Modules {
  best: WebAssembly.Module;
  /** Fetches the fast one, unless it is on its way. */
  upgrade(): Promise<unknown>;
}

/** The small build's answer to a call that it lacks, as in `module/lib.rs`. */
const NOT_WHOLE = "the rest of the engine could not be downloaded";

/** The engine in a worker, which is started when it is needed. */
export class Remote {
  #running?: { worker: Worker; module: WebAssembly.Module };
  /** Oldest first, as the replies come. */
  #waiting: { resolve: (value: never) => void; reject: (error: Error) => void }[] = [];
  /** For the calls that the small build has turned down, since our own worker may still be busy with it. */
  #whole?: Remote;
  #cancellations = 0;

  constructor(readonly modules: Modules) {}

  async call<M extends Method>(
    name: M,
    ...operands: Parameters<Engine[M]>
  ): Promise<ReturnType<Engine[M]>> {
    try {
      return await this.#send(name, operands);
    } catch (error) {
      if (!String(error).includes(NOT_WHOLE)) throw error;
      const before = this.#cancellations;
      await this.modules.upgrade();
      if (before !== this.#cancellations) throw new Cancelled();
      return (this.#whole ??= new Remote(this.modules)).#send(name, operands);
    }
  }

  #send<M extends Method>(name: M, operands: unknown[]): Promise<ReturnType<Engine[M]>> {
    const { best } = this.modules;
    if (this.#waiting.length === 0 && this.#running?.module !== best) this.#stop();
    const { worker } = (this.#running ??= { worker: this.#start(best), module: best });
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      worker.postMessage({ name, operands } satisfies Call);
    });
  }

  /** Ends whatever it is working on. */
  cancel(): void {
    this.#cancellations++;
    this.#whole?.cancel();
    if (this.#waiting.length === 0) return;
    this.#stop();
    for (const { reject } of this.#waiting.splice(0)) reject(new Cancelled());
  }

  #stop(): void {
    const { worker } = this.#running ?? {};
    if (worker) worker.onmessage = null;
    worker?.terminate();
    this.#running = undefined;
  }

  #start(module: WebAssembly.Module): Worker {
    const worker = new Worker(workerUrl);
    worker.postMessage(module);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      const call = this.#waiting.shift();
      if ("error" in data) call?.reject(new Error(data.error));
      else call?.resolve(data.value as never);
    };
    worker.onerror = () => {
      for (const { reject } of this.#waiting.splice(0))
        reject(new Error("the engine could not be started"));
    };
    return worker;
  }
}
