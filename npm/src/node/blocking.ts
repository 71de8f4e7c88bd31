// Synchronous calls to the WebAssembly module.
import { MessageChannel, receiveMessageOnPort } from "node:worker_threads";
import type { Input, Method, Reply } from "../protocol.js";
import { localEngine } from "./local.js";
import { type Message, Stage, startThread } from "./thread.js";

/** A blocked thread gets no error event, so only a timeout shows that a worker failed to start. */
const START_MILLISECONDS = 60_000;

/** Runs on this thread. If its stack is too small, the request is made again on a thread whose stack is not. */
export function callAndWait<M extends Method>(method: M, input: Input<M>): Reply<M> {
  const reply = localEngine().call(method, input);
  return "crash" in reply && reply.overflowed ? waitForThread(method, input) : reply;
}

function waitForThread<M extends Method>(method: M, input: Input<M>): Reply<M> {
  const { port1: inbox, port2: port } = new MessageChannel();
  const stage = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const thread = startThread();
  try {
    thread.postMessage({ method, input, blocked: { port, stage } } satisfies Message<M>, [port]);
    if (Atomics.wait(stage, 0, Stage.Starting, START_MILLISECONDS) === "timed-out") {
      return {
        crash: "the code is nested too deeply for this thread, and no other could be started",
        overflowed: true,
      };
    }
    Atomics.wait(stage, 0, Stage.Working);
    return receiveMessageOnPort(inbox)?.message as Reply<M>;
  } finally {
    inbox.close();
    void thread.terminate();
  }
}
