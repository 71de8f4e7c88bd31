#!/usr/bin/env node
// The `burnish` command. The addon runs all of it. For the WebAssembly module, this file spreads the jobs over threads.
import { availableParallelism } from "node:os";
import { addon } from "./node/addon.js";
import { localEngine } from "./node/local.js";
import { callInPool, setPoolSize } from "./node/pool.js";
import { type Ending, valueOf } from "./protocol.js";

/** Returns the exit status. */
async function run(words: string[]): Promise<number> {
  const engine = localEngine();
  const started = valueOf(engine.call("start", words));
  if ("status" in started) return started.status;

  const { jobs, profiles, threads } = started.work;
  setPoolSize(threads ?? availableParallelism());
  const pending = jobs.map((job) => ({ job, reply: callInPool("runJob", { words, profiles, job }) }));
  const endings: Ending[] = [];
  for (const { job, reply } of pending) {
    const ended = await reply;
    if ("refusal" in ended) return valueOf(engine.call("fail", ended.refusal));
    endings.push("value" in ended ? { outcome: ended.value } : { crash: `cannot compile ${job.name}: ${ended.crash}` });
  }
  return valueOf(engine.call("finish", endings));
}

// All output has been written by now, and after a refusal the other jobs are not worth waiting for.
const words = process.argv.slice(2);
process.exit(addon ? addon.runCommand(words) : await run(words));
