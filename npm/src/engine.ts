// Serves requests on the current thread, and replaces an instance of the module that has crashed.
import { Instance, type System } from "./instance.js";
import type { Crash, Input, Method, Reply } from "./protocol.js";

/** An instance never gives memory back, so one that has grown past this is not kept. */
const MOST_KEPT_BYTES = 512 * 2 ** 20;

export class Engine {
  readonly #module: WebAssembly.Module;
  readonly #system: System;
  /** The first instance is in use, and any others are spares. */
  readonly #instances: Instance[] = [];

  constructor(module: WebAssembly.Module, system: System) {
    this.#module = module;
    this.#system = system;
  }

  /** Makes instances ahead of need, until there are `count`. */
  async stock(count: number): Promise<void> {
    while (this.#instances.length < count) {
      const instance = await Instance.createAsync(this.#module, this.#system);
      // Another call may have filled the gap meanwhile.
      if (this.#instances.length < count) this.#instances.push(instance);
    }
  }

  call<M extends Method>(method: M, input: Input<M>): Reply<M> {
    const request = JSON.stringify({ [method]: input });
    const instance = this.#instances.shift() ?? Instance.create(this.#module, this.#system);
    let reply: string;
    try {
      reply = instance.serve(request);
    } catch (error) {
      return describe(error, instance.panic);
    }
    // The instance that started a command must be there to finish it.
    if (method === "start" || instance.memoryBytes <= MOST_KEPT_BYTES) this.#instances.unshift(instance);
    return JSON.parse(reply) as Reply<M>;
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
