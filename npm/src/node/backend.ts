// Sends a request to the native addon, or where there is none, to the WebAssembly module.
import type { ApiMethod, Input, Reply } from "../protocol.js";
import { addon } from "./addon.js";
import { callAndWait } from "./blocking.js";
import { callInPool } from "./pool.js";

/** Blocks this thread. */
export function call<M extends ApiMethod>(method: M, input: Input<M>): Reply<M> {
  return addon
    ? (JSON.parse(addon.serve(JSON.stringify({ [method]: input }))) as Reply<M>)
    : callAndWait(method, input);
}

export async function callAsync<M extends ApiMethod>(method: M, input: Input<M>): Promise<Reply<M>> {
  return addon
    ? (JSON.parse(await addon.serveAsync(JSON.stringify({ [method]: input }))) as Reply<M>)
    : callInPool(method, input);
}
