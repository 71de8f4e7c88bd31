// The API in a page or a web worker. Importing it loads the WebAssembly module from beside this file.
import { toRequest, toSuccess } from "./api.js";
import { Engine } from "./engine.js";
import type { Options, Result } from "./types.js";

export { CompileError } from "./api.js";
export type * from "./types.js";
export { version } from "./version.js";

export const backend: "native" | "wasm" = "wasm";

const response = await fetch(new URL("./burnish.wasm", import.meta.url));
if (!response.ok) throw new Error(`cannot load ${response.url}: status ${response.status}`);

// Streaming would need the server to know the type of the file.
const engine = new Engine(await WebAssembly.compile(await response.arrayBuffer()), () => {
  throw new Error("a browser has no files");
});

// On a page's own thread, Chromium makes an instance of a module above 8 MiB only asynchronously. So spares are kept
// for the calls that follow a crash. They are cheap until they are used.
const INSTANCES = 4;
await engine.stock(INSTANCES);

/**
 * Compiles one file's text.
 *
 * @throws {CompileError} if the code has errors.
 * @throws {TypeError} if the options do.
 */
export function compile(code: string, options: Options = {}): Result {
  const reply = engine.call("compile", toRequest(code, options));
  // If this fails, the next call that lacks an instance reports it.
  engine.stock(INSTANCES).catch(() => undefined);
  return toSuccess(reply, options).output;
}

/** As {@link compile}. In a browser it runs on the caller's thread, so call it from a worker to keep a page responsive. */
export async function compileAsync(code: string, options: Options = {}): Promise<Result> {
  await engine.stock(1);
  return compile(code, options);
}
