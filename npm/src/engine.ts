// Runs the WebAssembly module on the current thread. `crates/wasm/src/abi.rs` is the other side.
import type { Crash, Input, Method, Reply } from "./protocol.js";

/** Serves one call of `crates/wasm/src/hosted.rs`. */
export type System = (head: string, body: Uint8Array) => Uint8Array;

interface Exports {
  memory: WebAssembly.Memory;
  serve(length: number): void;
}

/** An instance never gives memory back, so one that has grown past this is not kept. */
const MOST_KEPT_BYTES = 512 * 2 ** 20;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Engine {
  readonly #module: WebAssembly.Module;
  readonly #system: System;
  #exports?: Exports;
  /** What the module is about to fetch. */
  #ready: Uint8Array = new Uint8Array();
  /** The last that it said: a reply, or the message of a panic. */
  #said?: string;

  constructor(module: WebAssembly.Module, system: System) {
    this.#module = module;
    this.#system = system;
  }

  call<M extends Method>(method: M, input: Input<M>): Reply<M> {
    this.#ready = encoder.encode(JSON.stringify({ [method]: input }));
    this.#said = undefined;
    const exports = (this.#exports ??= this.#instantiate());
    try {
      exports.serve(this.#ready.length);
    } catch (error) {
      // Nothing was unwound, so the instance is in no state to be used again.
      this.#exports = undefined;
      return describe(error, this.#hear());
    }
    // The instance that started a command must be there to finish it.
    if (method !== "start" && exports.memory.buffer.byteLength > MOST_KEPT_BYTES) this.#exports = undefined;
    return JSON.parse(this.#hear() ?? "") as Reply<M>;
  }

  #hear(): string | undefined {
    const said = this.#said;
    this.#said = undefined;
    return said;
  }

  #instantiate(): Exports {
    // Addresses arrive as signed numbers.
    const view = (address: number, length: number): Uint8Array =>
      new Uint8Array(exports.memory.buffer, address >>> 0, length >>> 0);
    const say = (address: number, length: number): void => {
      this.#said = decoder.decode(view(address, length));
    };
    const host = {
      fetch: (address: number): void => {
        view(address, this.#ready.length).set(this.#ready);
        this.#ready = new Uint8Array();
      },
      ask: (head: number, headLength: number, body: number, bodyLength: number): number => {
        this.#ready = this.#system(decoder.decode(view(head, headLength)), view(body, bodyLength));
        return this.#ready.length;
      },
      reply: say,
      panicked: say,
      milliseconds: (): number => performance.now(),
    };
    const exports = new WebAssembly.Instance(this.#module, { host }).exports as unknown as Exports;
    return exports;
  }
}

function describe(error: unknown, panic: string | undefined): Crash {
  if (panic !== undefined) return { crash: `internal error, a bug in burnish: ${panic}`, overflowed: false };
  // Firefox says "too much recursion", and the others speak of the call stack.
  if (/call stack|recursion/.test(String(error))) {
    return { crash: "the code is nested too deeply for this thread's stack", overflowed: true };
  }
  // The module traps with no message when it is refused memory.
  const crash = `the compiler stopped (${String(error)}), most likely because WebAssembly has only 4 GiB of memory`;
  return { crash, overflowed: false };
}
