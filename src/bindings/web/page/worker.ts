// Runs the engine. The first message is its compiled module, and each later one a call.

import { Engine } from "../package/engine.js";

export interface Call {
  name: keyof Engine;
  operands: unknown[];
}

export type Reply = { value: unknown } | { error: string };

let engine: Promise<Engine> | undefined;

onmessage = async ({ data }: MessageEvent<Call | WebAssembly.Module>) => {
  if (!engine) {
    engine = Engine.from(data);
    return;
  }
  const { name, operands } = data as Call;
  try {
    const methods = (await engine) as unknown as Record<
      Call["name"],
      (...all: unknown[]) => unknown
    >;
    postMessage({ value: methods[name](...operands) } satisfies Reply);
  } catch (error) {
    postMessage({ error: (error as Error).message } satisfies Reply);
  }
};
