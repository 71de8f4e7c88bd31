// Worker threads that start when there is work for them, and do not keep the process alive when there is none.
import { once } from "node:events";
import { availableParallelism } from "node:os";
import type { Worker } from "node:worker_threads";
import type { Input, Method, Reply } from "../protocol.js";
import { type Message, startThread } from "./thread.js";

let size = availableParallelism();
let busy = 0;
const idle: Worker[] = [];
const waiting: (() => void)[] = [];

export function setPoolSize(threads: number): void {
  size = threads;
}

export async function callInPool<M extends Method>(method: M, input: Input<M>): Promise<Reply<M>> {
  if (busy < size) busy++;
  else await new Promise<void>((resume) => waiting.push(resume));
  try {
    return await callOnThread({ method, input });
  } finally {
    // A call that waits takes over this one's place.
    const next = waiting.shift();
    if (next) next();
    else busy--;
  }
}

async function callOnThread<M extends Method>(message: Message<M>): Promise<Reply<M>> {
  const thread = idle.pop() ?? startThread();
  try {
    thread.ref();
    thread.postMessage(message);
    const [reply] = (await once(thread, "message")) as [Reply<M>];
    thread.unref();
    idle.push(thread);
    return reply;
  } catch (error) {
    void thread.terminate();
    return { crash: String(error), overflowed: false };
  }
}
