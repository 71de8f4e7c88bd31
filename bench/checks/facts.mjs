// What the analyses prove of real programs must hold when they run. Each runs briefly with its facts as assertions: the
// facts about the code as written, and those that -O3 ends with. The workloads also run lowered to ES5. Since an analysis
// that proves nothing would pass, the number of facts that are tested must not fall below that in figures.json.
import { execFile } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs, promisify } from "node:util";
import { fail, filesUnder, put, scratch } from "../lib/cache.mjs";
import { compileFolder, lowerToEs5 } from "../lib/compilers.mjs";
import { node24 } from "../lib/engines.mjs";
import { record, recorded } from "../lib/record.mjs";
import { webProject } from "../lib/web.mjs";
import { bundledWorkloads } from "../lib/workloads.mjs";

const WORKLOADS = ["libraries", "apps", "beside", "octane"];
const LEVELS = ["-O0 --enable heap-analysis", "-O3 --tune quickjs"];
/** Rewrites remove some of the expressions that have facts, so the count may fall by this share. */
const TOLERANCE = 0.05;

const { values } = parseArgs({
  options: {
    sets: { type: "string", default: "libraries,apps" }, // or "all", which adds beside, octane, web and react-native
    only: { type: "string", default: "" }, // a regular expression over names such as es5/ray-tracer.js
    record: { type: "boolean" },
  },
});
const work = scratch();
const settings = path.join(work, "settings.cjs");
put(settings, `
  Object.assign(globalThis, { WORKLOAD_ROUNDS: 0.01, SCALE: 0.1, print: console.log });
  process.on("exit", () => {
    const runtime = Object.getOwnPropertyNames(globalThis).find((name) => name.startsWith("__burnish"));
    require("fs").writeSync(2, "\\ntested " + (globalThis[runtime]?.tested ?? 0));
  });`);

const textsIn = (dir) => filesUnder(dir).map((file) => [file, fs.readFileSync(path.join(dir, file), "utf8")]);

/** The programs of a set, each with a function that gives its text, and how they are compiled and run. */
async function open(set) {
  if (WORKLOADS.includes(set)) {
    const forms = ([file, code]) => [[`written/${file}`, () => code], [`es5/${file}`, () => lowerToEs5(code)]];
    return { programs: textsIn(path.join(bundledWorkloads(), set)).flatMap(forms) };
  }
  if (set === "web") {
    const programs = textsIn(path.join(webProject(), "dist")).map(([file, code]) => [file, () => code]);
    return { programs, runner: [path.join(webProject(), "check.mjs")] };
  }
  if (set !== "react-native") fail(`unknown set ${set}`);
  const { plainBundle } = await import("../lib/react-native.mjs");
  return { programs: [["headless.js", () => fs.readFileSync(plainBundle(), "utf8")]], flags: " --link private" };
}

async function run(words) {
  const { stdout, stderr, code } = await promisify(execFile)(node24(), ["--require", settings, ...words]).catch((error) => error);
  const failure = /^burnish: false fact.*/m.exec(stderr)?.[0] ?? (code ? stderr.slice(-2000) : undefined);
  return { printed: failure ?? stdout, hasFailed: failure !== undefined, tested: Number(/tested (\d+)$/.exec(stderr)?.[1] ?? 0) };
}

/** Returns how many facts were tested. */
async function check(set) {
  const { programs, runner = [], flags = "" } = await open(set);
  const queue = programs.filter(([name]) => new RegExp(values.only).test(name));
  if (queue.length === 0) fail(`nothing in ${set} for: ${values.only}`);
  const [input, ...outputs] = ["in", ...LEVELS.keys()].map((name) => path.join(work, set, String(name)));
  for (const [name, text] of queue) put(path.join(input, name), text());
  LEVELS.forEach((level, index) => compileFolder(`${level}${flags} --enable fact-assertions`, input, outputs[index]));
  let tested = 0;
  await Promise.all(Array.from({ length: os.availableParallelism() }, async () => {
    for (let program; (program = queue.shift()); ) {
      const expected = await run([...runner, path.join(input, program[0])]);
      for (const [index, level] of LEVELS.entries()) {
        const actual = await run([...runner, path.join(outputs[index], program[0])]);
        tested += actual.tested;
        if (actual.hasFailed || actual.printed !== expected.printed) {
          console.log(`${level}: ${set}/${program[0]}: ${actual.printed.trim()}`);
          process.exitCode = 1;
        }
      }
    }
  }));
  return tested;
}

for (const set of values.sets === "all" ? [...WORKLOADS, "web", "react-native"] : values.sets.split(",")) {
  const tested = await check(set);
  console.log(`${set}: ${tested} facts tested`);
  if (values.only) continue;
  if (values.record) record((figures) => ((figures.facts ??= {})[set] = tested));
  if (!(tested >= recorded().facts[set] * (1 - TOLERANCE))) fail(`that is fewer than the ${recorded().facts[set]} on record`);
}
