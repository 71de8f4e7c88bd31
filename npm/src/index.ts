// The API on Node.
import { toRequest, toSuccess } from "./api.js";
import { addon } from "./node/addon.js";
import { call, callAsync } from "./node/backend.js";
import type { Options, Result } from "./types.js";

export { CompileError } from "./api.js";
export type * from "./types.js";
export { version } from "./version.js";

/** What the compiler runs as. Both give the same bytes. */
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
