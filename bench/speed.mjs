// How much faster programs run after compiling: CPU time before / after, with the same output required.
// Both forms run at once on one core, so they share its noise; the figure is the median of such pairs.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { fail, scratch } from "./lib/cache.mjs";
import { compileFolder } from "./lib/compilers.mjs";
import { cpuTime, instructions } from "./lib/cost.mjs";
import { engines } from "./lib/engines.mjs";
import { geomean, median, row } from "./lib/figures.mjs";
import { recordCells } from "./lib/record.mjs";
import { bundledWorkloads, train } from "./lib/workloads.mjs";

const { values, positionals: [compiler] } = parseArgs({
  allowPositionals: true,
  options: {
    set: { type: "string", default: "libraries" }, // libraries, octane, beside or apps
    engine: { type: "string", default: "jitless" },
    only: { type: "string", default: "" }, // a regular expression over names
    pairs: { type: "string", default: "3" },
    profile: { type: "boolean", default: false }, // train on other data first
    instructions: { type: "boolean", default: false }, // count with valgrind in place of timing
    min: { type: "string", default: "0" }, // least geomean
    floor: { type: "string", default: "0" }, // least figure for any one program
    workloads: { type: "string" },
    record: { type: "boolean", default: false }, // save the geomean in figures.json
  },
});
if (!compiler) fail('usage: node bench/speed.mjs [--set SET] [--engine ENGINE] -- "FLAGS"');
if (values.record && (values.only || values.instructions || values.workloads)) fail("only the time of a whole set is recorded");
const SETS = { libraries: "Libraries", octane: "Octane", beside: "Applications beside libraries", apps: "Applications" };
const engine = engines[values.engine] ?? fail(`unknown engine ${values.engine}`);
// The libraries of the set `beside` take time to load, so it runs for longer.
const rounds = engine.rounds * (values.instructions ? 0.25 : 1) * (values.set === "beside" ? 3 : 1);
const source = path.join(bundledWorkloads(values.workloads), values.set);
if (!fs.existsSync(source)) fail(`unknown set ${values.set}`);
const names = fs.readdirSync(source).filter((file) => file.endsWith(".js") && new RegExp(values.only).test(file.slice(0, -3)));
const work = scratch();
const measure = values.instructions ? instructions : cpuTime;

/** The command lines that run the program `name` before and after compiling. */
function prepare(name) {
  const dir = path.join(work, name);
  const [before, after] = ["in", "out"].map((side) => path.join(dir, side, name));
  const code = fs.readFileSync(path.join(source, name), "utf8");
  fs.mkdirSync(path.dirname(before), { recursive: true });
  fs.writeFileSync(before, engine.lower?.(code) ?? code);
  compileFolder(compiler + (values.profile ? train(before, dir) : ""), path.dirname(before), path.dirname(after));
  if (!fs.existsSync(after)) return null;
  return [before, after].map((file) => {
    fs.writeFileSync(file, `${engine.prelude ?? ""}globalThis.WORKLOAD_ROUNDS = ${rounds};${fs.readFileSync(file, "utf8")}`);
    return engine.command(file);
  });
}

async function speedUp(name, commands, core) {
  const ratios = [];
  while (ratios.length < (values.instructions ? 1 : Number(values.pairs))) {
    const [before, after] = await Promise.all(commands.map((command) => measure(command, core)));
    if (before.stdout === "") fail(`${values.engine} cannot run ${name} uncompiled`);
    if (before.stdout !== after.stdout) fail(`wrong code: ${name} prints "${after.stdout.trim()}", not "${before.stdout.trim()}"`);
    ratios.push(before.cost / after.cost);
  }
  return median(ratios);
}

const queue = names.map((name) => [name, prepare(name)]);
const refused = queue.filter(([, commands]) => !commands).map(([name]) => name);
if (names.length === 0 || (refused.length > 0 && compiler.startsWith("-"))) fail(`nothing to run for: ${refused.join(" ") || values.only}`);
const results = new Map();
await Promise.all(Array.from({ length: os.availableParallelism() }, async (_, core) => {
  for (let job; (job = queue.shift()); ) if (job[1]) results.set(job[0], await speedUp(...job, core));
}));

for (const name of names) row(name, [results.get(name)?.toFixed(3) ?? "refused"]);
const mean = geomean([...results.values()]);
const worst = Math.min(...results.values());
console.log(`${compiler}${values.profile ? " with a profile" : ""}, ${values.set} on ${values.engine}: ${mean.toFixed(3)}x (geomean of ${results.size}), worst ${worst.toFixed(2)}x`);
if (values.record) {
  const flags = compiler.replace(`--tune ${values.engine}`, "--tune ENGINE") + (values.profile ? ", with a profile" : "");
  recordCells("speed", `${SETS[values.set]}, ${flags}`, { [engine.title]: mean.toFixed(2) });
}
if (!(mean >= Number(values.min)) || worst < Number(values.floor)) process.exitCode = 1;
