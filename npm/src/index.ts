// The API on Node.
import { toRequest, toRequests, toSuccess } from "./api.js";
import { addon } from "./node/addon.js";
import { call, callAsync } from "./node/backend.js";
import type { Options, Result, SharedOptions, SourceFile } from "./types.js";

export { CompileError } from "./api.js";
export type * from "./types.js";
export { version } from "./version.js";

/** Whether the compiler runs as a native addon or as WebAssembly. Both give the same bytes. */
export const backend: "native" | "wasm" = addon ? "native" : "wasm";

/**
 * Compiles one file's text, and reads no other file.
 *
 * @throws {CompileError} if the code has errors.
 * @throws {TypeError} if the options do.
 */
export function compile(code: string, options: Options = {}): Result {
  return toSuccess(call("compile", toRequest(code, options)), options).output;
}

/** As {@link compile}, on another thread. Several calls run at once. */
export async function compileAsync(code: string, options: Options = {}): Promise<Result> {
  return toSuccess(await callAsync("compile", toRequest(code, options)), options).output;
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

/** As {@link compileTogether}, on other threads, which share the files. */
export async function compileTogetherAsync(files: SourceFile[], options: SharedOptions = {}): Promise<Result[]> {
  const [analysis, requestsAfter] = toRequests(files, options);
  const requests = requestsAfter(await callAsync("analyseTogether", analysis));
  return Promise.all(
    requests.map(async (request) => toSuccess(await callAsync("compile", request), request.options).output),
  );
}
