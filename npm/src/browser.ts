// The API in a page or a web worker. Importing it loads the WebAssembly module from beside this file.
import { toRequest, toResult } from "./api.js";
import { Engine } from "./engine.js";
import type { Options, Result } from "./types.js";

export { CompileError } from "./api.js";
export type * from "./types.js";
export { version } from "./version.js";

const response = await fetch(new URL("./burnish.wasm", import.meta.url));
if (!response.ok) throw new Error(`cannot load ${response.url}: status ${response.status}`);

// Streaming would need the server to know the type of the file.
const engine = new Engine(await WebAssembly.compile(await response.arrayBuffer()), () => {
  throw new Error("a browser has no files");
});

/**
 * Compiles one file's text.
 *
 * @throws {CompileError} if the code has errors.
 * @throws {TypeError} if the options do.
 */
export function compile(code: string, options: Options = {}): Result {
  return toResult(engine.call("compile", toRequest(code, options)), options);
}

/** As {@link compile}. In a browser it runs on the caller's thread, so call it from a worker to keep a page responsive. */
export function compileAsync(code: string, options: Options = {}): Promise<Result> {
  return Promise.resolve().then(() => compile(code, options));
}
