// One instance of the WebAssembly module. `crates/wasm/src/abi.rs` is the other side.

/** Serves one call of `crates/wasm/src/hosted.rs`. */
export type System = (head: string, body: Uint8Array) => Uint8Array;

interface Exports {
  memory: WebAssembly.Memory;
  serve(length: number): void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Instance {
  readonly #system: System;
  #exports!: Exports;
  /** What the module is about to fetch. */
  #ready: Uint8Array = new Uint8Array();
  #reply = "";
  /** The message of the panic that ended this instance, if one did. */
  panic?: string;

  private constructor(system: System) {
    this.#system = system;
  }

  static create(module: WebAssembly.Module, system: System): Instance {
    const instance = new Instance(system);
    return instance.#adopt(new WebAssembly.Instance(module, instance.#imports()));
  }

  static async createAsync(module: WebAssembly.Module, system: System): Promise<Instance> {
    const instance = new Instance(system);
    return instance.#adopt(await WebAssembly.instantiate(module, instance.#imports()));
  }

  get memoryBytes(): number {
    return this.#exports.memory.buffer.byteLength;
  }

  /** If this throws, nothing has been unwound, and the instance must not be used again. */
  serve(request: string): string {
    this.#ready = encoder.encode(request);
    this.#exports.serve(this.#ready.length);
    const reply = this.#reply;
    this.#reply = "";
    return reply;
  }

  #adopt({ exports }: WebAssembly.Instance): this {
    this.#exports = exports as unknown as Exports;
    return this;
  }

  #imports(): WebAssembly.Imports {
    // Addresses arrive as signed numbers.
    const view = (address: number, length: number): Uint8Array =>
      new Uint8Array(this.#exports.memory.buffer, address >>> 0, length >>> 0);
    const text = (address: number, length: number): string => decoder.decode(view(address, length));
    const host = {
      fetch: (address: number): void => {
        view(address, this.#ready.length).set(this.#ready);
        this.#ready = new Uint8Array();
      },
      ask: (head: number, headLength: number, body: number, bodyLength: number): number => {
        this.#ready = this.#system(text(head, headLength), view(body, bodyLength));
        return this.#ready.length;
      },
      reply: (address: number, length: number): void => {
        this.#reply = text(address, length);
      },
      panicked: (address: number, length: number): void => {
        this.panic = text(address, length);
      },
      milliseconds: (): number => performance.now(),
    };
    return { host };
  }
}
