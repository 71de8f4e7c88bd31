// Runs cases on Node, and remembers each verdict under a hash of the code, so that nothing is run twice.
import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { cached } from "../cache.mjs";
import { node24 } from "../engines.mjs";

const HOST = fileURLToPath(new URL("host.mjs", import.meta.url));
const BATCH = 200;
const MAX_SILENCE_MS = 30_000;
const MAX_LOG_BYTES = 32 << 20;
const [PASS, FAIL] = ["1", "0"];

const digest = (text) => createHash("sha256").update(text).digest("base64url").slice(0, 16);

function openLog() {
  const conditions = digest(execFileSync(node24(), ["--version"]) + fs.readFileSync(HOST, "utf8"));
  const file = path.join(cached("test262-verdicts", () => {}), conditions);
  if (!fs.existsSync(file) || fs.statSync(file).size > MAX_LOG_BYTES) fs.writeFileSync(file, "");
  return { file, known: new Map(fs.readFileSync(file, "utf8").split("\n").map((line) => line.split(" "))) };
}

/** One character for each job that finished. The host stops early if a job crashes or hangs it. */
const runBatch = (suite, jobs) => new Promise((resolve, reject) => {
  const host = spawn(node24(), ["--no-warnings", "--experimental-vm-modules", HOST, suite], { stdio: ["pipe", "pipe", "ignore"] });
  const watchdog = setTimeout(() => host.kill("SIGKILL"), MAX_SILENCE_MS);
  let verdicts = "";
  host.stdout.on("data", (more) => {
    verdicts += more;
    watchdog.refresh();
  });
  host.on("error", reject).on("close", () => {
    clearTimeout(watchdog);
    resolve(verdicts);
  });
  host.stdin.end(jobs.join("\n"));
});

let log;

/** The set of `cases` that pass when their files hold `textOf(file)`. Without `trustFailures`, a known failure is run again. */
export async function passing(suite, cases, textOf, { trustFailures }) {
  log ??= openLog();
  const jobOf = (testCase) => JSON.stringify({ ...testCase, texts: testCase.files.map(textOf) });
  const keys = new Map(cases.map((testCase) => [testCase, digest(jobOf(testCase))]));
  const verdictOf = (testCase) => log.known.get(keys.get(testCase));
  const queue = cases.filter((testCase) => verdictOf(testCase) !== PASS && !(trustFailures && verdictOf(testCase) === FAIL));
  await Promise.all(Array.from({ length: os.availableParallelism() }, async () => {
    while (queue.length > 0) {
      const batch = queue.splice(0, BATCH);
      const verdicts = await runBatch(suite, batch.map(jobOf));
      // A time-out may only mean a busy machine, so it is not remembered.
      const settled = [...verdicts].map((verdict, i) => [keys.get(batch[i]), verdict]).filter(([, verdict]) => [PASS, FAIL].includes(verdict));
      for (const [key, verdict] of settled) log.known.set(key, verdict);
      fs.appendFileSync(log.file, settled.map((entry) => `${entry.join(" ")}\n`).join(""));
      queue.push(...batch.slice(verdicts.length + 1)); // the one that stopped the host fails; the rest run again
    }
  }));
  return new Set(cases.filter((testCase) => verdictOf(testCase) === PASS));
}
