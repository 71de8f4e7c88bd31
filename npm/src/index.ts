// The API on Node.
import { toRequest, toResult } from "./api.js";
import { callInPool } from "./node/pool.js";
import { callAndWait } from "./node/blocking.js";
import type { Options, Result } from "./types.js";

export { CompileError } from "./api.js";
export type * from "./types.js";
export { version } from "./version.js";

/**
 * Compiles one file's text, and reads no other file.
 *
 * @throws {CompileError} if the code has errors.
 * @throws {TypeError} if the options do.
 */
export function compile(code: string, options: Options = {}): Result {
  return toResult(callAndWait("compile", toRequest(code, options)), options);
}

/** As {@link compile}, on a worker thread. Several calls run at once, up to one for each core. */
export async function compileAsync(code: string, options: Options = {}): Promise<Result> {
  return toResult(await callInPool("compile", toRequest(code, options)), options);
}
