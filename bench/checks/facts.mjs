// What the analyses prove of the workloads must hold when they run. Each runs briefly with its facts as assertions, as
// it is and lowered to ES5, with the facts about the code as written and with those that -O3 ends with.
import { execFile } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs, promisify } from "node:util";
import { fail, filesUnder, put, scratch } from "../lib/cache.mjs";
import { compileFolder, lowerToEs5 } from "../lib/compilers.mjs";
import { node24 } from "../lib/engines.mjs";
import { bundledWorkloads } from "../lib/workloads.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sets: { type: "string", default: "libraries,apps,apps-extra" }, // or "all", which adds beside and octane
    only: { type: "string", default: "" }, // a regular expression over names such as es5/apps/ray-tracer.js
    rounds: { type: "string", default: "0.01" },
  },
});
const levels = positionals.length > 0 ? positionals : ["-O0 --enable heap-analysis", "-O3 --tune quickjs"];
const [source, work] = [bundledWorkloads(), scratch()];
const input = path.join(work, "in");
const sets = values.sets === "all" ? fs.readdirSync(source) : values.sets.split(",");
const files = sets.flatMap((set) => {
  if (!fs.existsSync(path.join(source, set))) fail(`unknown set ${set}`);
  return filesUnder(path.join(source, set)).map((file) => `${set}/${file}`);
});
const forms = { written: (code) => code, es5: lowerToEs5 };

const names = Object.keys(forms).flatMap((form) => files.map((file) => [form, file]))
  .filter(([form, file]) => new RegExp(values.only).test(`${form}/${file}`))
  .map(([form, file]) => {
    put(path.join(input, form, file), forms[form](fs.readFileSync(path.join(source, file), "utf8")));
    return `${form}/${file}`;
  });
if (names.length === 0) fail(`nothing to run for: ${values.only}`);
levels.forEach((level, index) => compileFolder(`${level} --enable fact-assertions`, input, path.join(work, `${index}`)));

const settings = path.join(work, "settings.cjs");
put(settings, `globalThis.WORKLOAD_ROUNDS = ${Number(values.rounds)};`);
const printed = (file) =>
  promisify(execFile)(node24(), ["--require", settings, file]).then(
    ({ stdout }) => stdout,
    ({ stderr }) => /^burnish: false fact.*/m.exec(stderr)?.[0] ?? stderr.slice(-2000),
  );

const queue = [...names];
let failures = 0;
await Promise.all(Array.from({ length: os.availableParallelism() }, async () => {
  for (let name; (name = queue.shift()); ) {
    const expected = await printed(path.join(input, name));
    for (const [index, level] of levels.entries()) {
      const actual = await printed(path.join(work, `${index}`, name));
      if (actual === expected) continue;
      failures++;
      console.log(`${level}: ${name}: ${actual.trim()}`);
    }
  }
}));
console.log(`facts: ${failures} of ${names.length * levels.length} runs fail`);
if (failures > 0) process.exitCode = 1;
