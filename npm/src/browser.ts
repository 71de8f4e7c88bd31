// The API in a page or a web worker. Importing it loads the WebAssembly module from beside this file.
import { toRequest, toRequests, toSuccess } from "./api.js";
import { Engine } from "./engine.js";
import type { ApiMethod, Input, Reply } from "./protocol.js";
import type { Options, Result, SharedOptions, SourceFile } from "./types.js";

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

function call<M extends ApiMethod>(method: M, input: Input<M>): Reply<M> {
  const reply = engine.call(method, input);
  // If this fails, the next call that lacks an instance reports it.
  engine.stock(INSTANCES).catch(() => undefined);
  return reply;
}

/**
 * Compiles one file's text.
 *
 * @throws {CompileError} if the code has errors.
 * @throws {TypeError} if the options do.
 */
export function compile(code: string, options: Options = {}): Result {
  return toSuccess(call("compile", toRequest(code, options)), options).output;
}

/**
 * As {@link compile}. In a browser it runs on the caller's thread, so call it from a worker to keep a page responsive.
 */
export async function compileAsync(code: string, options: Options = {}): Promise<Result> {
  await engine.stock(1);
  return compile(code, options);
}

/**
 * Compiles the files of one program, and gives a result for each, in order. An export that only these files use may go,
 * so the results work only with each other.
 *
 * @throws {CompileError} if a file has errors.
 * @throws {TypeError} if the options do.
 */
export function compileTogether(files: SourceFile[], options: SharedOptions = {}): Result[] {
  const [analysis, requestsAfter] = toRequests(files, options);
  return requestsAfter(call("analyseTogether", analysis))
    .map((request) => toSuccess(call("compile", request), request.options).output);
}

/** As {@link compileTogether}. In a browser it runs on the caller's thread. */
export async function compileTogetherAsync(files: SourceFile[], options: SharedOptions = {}): Promise<Result[]> {
  await engine.stock(1);
  return compileTogether(files, options);
}
