// Starts the threads that `worker.ts` runs on.
import { type MessagePort, Worker } from "node:worker_threads";
import type { Input, Method } from "../protocol.js";
import { compiledModule } from "./local.js";

/** Enough for input at the compiler's limits on nesting. Only the part that is used takes memory. */
const STACK_MEGABYTES = 512;

export interface Message<M extends Method = Method> {
  method: M;
  input: Input<M>;
  /** From a caller that blocks: where the reply goes, and where to store each {@link Stage} that is reached. */
  blocked?: { port: MessagePort; stage: Int32Array };
}

export enum Stage {
  Starting,
  Working,
  Done,
}

export function startThread(): Worker {
  return new Worker(new URL("./worker.js", import.meta.url), {
    workerData: compiledModule(),
    resourceLimits: { stackSizeMb: STACK_MEGABYTES },
    // The parent's flags are not meant for this file, and some, such as `--input-type`, would stop it.
    execArgv: [],
  });
}
