// The WebAssembly instance, and the one buffer through which everything passes.

import type { Notice, Solved, Status, Step } from "./types.js";

/** It has a value, an error, or what was finished when the time ran out. */
interface Answer {
  value?: unknown;
  error?: string;
  finished?: Step[] | string[];
  notices: Notice[];
}

interface Exports {
  memory: { buffer: ArrayBuffer };
  ninefold_buffer(least: number): number;
  ninefold_call(request: number, file: number): number;
  ninefold_solve_packed(count: number): void;
}

/** A board, and the byte for its status. */
export const SLOT = 82;

const ZERO = "0".charCodeAt(0);
const NOTHING: Uint8Array = new Uint8Array();
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** The module has no clock of its own. */
export const IMPORTS = { host: { now: (): number => performance.now() } };

export class Instance {
  readonly #module: WebAssembly.Module;
  #exports: Exports;
  /** The buffer's first slot and its board. They are empty once the buffer may have moved. */
  #slot = NOTHING;
  #board = NOTHING;

  constructor(module: WebAssembly.Module, instance: WebAssembly.Instance) {
    this.#module = module;
    this.#exports = instance.exports as unknown as Exports;
  }

  call(fields: object, file = NOTHING): Answer {
    const request = encoder.encode(JSON.stringify(fields, wellFormed));
    try {
      const buffer = this.#buffer(request.length + file.length);
      buffer.set(request);
      buffer.set(file, request.length);
      const length = this.#exports.ninefold_call(request.length, file.length);
      return JSON.parse(decoder.decode(this.#buffer(length))) as Answer;
    } catch (cause) {
      throw this.#restart(cause);
    }
  }

  /** Solves 81 characters, if they are digits and dots. */
  solveOne(board: string): Solved | undefined {
    if (this.#slot.length === 0) {
      this.#slot = this.#buffer(SLOT);
      this.#board = this.#slot.subarray(0, 81);
    }
    if (encoder.encodeInto(board, this.#board).read < 81) return;
    try {
      this.#exports.ninefold_solve_packed(1);
    } catch (cause) {
      throw this.#restart(cause);
    }
    const status = statusOf(this.#slot[81]);
    if (status === undefined) return;
    return { status, solution: status === 1 ? decoder.decode(this.#board) : null };
  }

  /** Solves slots of ASCII text, one after another. Undefined if it is other text. */
  solveMany(slots: string): string | undefined {
    try {
      if (encoder.encodeInto(slots, this.#buffer(slots.length)).read < slots.length) return;
      this.#exports.ninefold_solve_packed(slots.length / SLOT);
      return decoder.decode(this.#buffer(slots.length));
    } catch (cause) {
      throw this.#restart(cause);
    }
  }

  #buffer(length: number): Uint8Array {
    this.#slot = NOTHING;
    const start = this.#exports.ninefold_buffer(length) >>> 0;
    return new Uint8Array(this.#exports.memory.buffer, start, length);
  }

  /** A trap leaves the instance in an unknown state, and it holds nothing worth keeping. */
  #restart(cause: unknown): Error {
    this.#exports = new WebAssembly.Instance(this.#module, IMPORTS).exports as unknown as Exports;
    this.#slot = NOTHING;
    return new Error("the engine ran out of memory, or met an internal error", { cause });
  }
}

/** JSON would escape half a surrogate pair, which the module cannot hold. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}

/** From the last byte of a slot, unless the module has refused that. */
export function statusOf(byte = NaN): Status | undefined {
  return byte - ZERO <= 2 ? ((byte - ZERO) as Status) : undefined;
}
