// Serves requests on a thread with a large stack.
import { parentPort, workerData } from "node:worker_threads";
import { Engine } from "../engine.js";
import type { Method, Reply } from "../protocol.js";
import { system } from "./system.js";
import { type Message, Stage } from "./thread.js";

const engine = new Engine(workerData as WebAssembly.Module, system);

/** Never throws, since a blocked caller would wait for ever. */
function serve({ method, input }: Message): Reply<Method> {
  try {
    return engine.call(method, input);
  } catch (error) {
    return { crash: String(error), overflowed: false };
  }
}

function reach(stage: Int32Array, reached: Stage): void {
  Atomics.store(stage, 0, reached);
  Atomics.notify(stage, 0);
}

parentPort?.on("message", (message: Message) => {
  const { blocked } = message;
  if (!blocked) return parentPort?.postMessage(serve(message));
  reach(blocked.stage, Stage.Working);
  blocked.port.postMessage(serve(message));
  reach(blocked.stage, Stage.Done);
});
