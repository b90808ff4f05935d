import type { Engine } from "../package/engine.js";
import type { Call, Reply } from "./worker.js";

/** The bundled `worker.ts`. It is part of this script, so that a new worker needs no network. */
declare const WORKER_SOURCE: string;

const workerUrl = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

type Method = Exclude<keyof Engine, "backend">;

export class Cancelled extends Error {}

/** The engine in a worker. */
export class Remote {
  readonly #module: WebAssembly.Module;
  #worker: Worker;
  /** Oldest first, as the replies come. */
  #waiting: { resolve: (value: never) => void; reject: (error: Error) => void }[] = [];

  constructor(module: WebAssembly.Module) {
    this.#module = module;
    this.#worker = this.#start();
  }

  call<M extends Method>(
    name: M,
    ...operands: Parameters<Engine[M]>
  ): Promise<ReturnType<Engine[M]>> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      this.#worker.postMessage({ name, operands } satisfies Call);
    });
  }

  /** Ends whatever it is working on. */
  cancel(): void {
    if (this.#waiting.length === 0) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#worker = this.#start();
    for (const { reject } of this.#waiting.splice(0)) reject(new Cancelled());
  }

  #start(): Worker {
    const worker = new Worker(workerUrl);
    worker.postMessage(this.#module);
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
