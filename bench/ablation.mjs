// What each pass gains: the instructions or gzipped bytes of a program with the pass disabled, over those with it.
//
// A pass is tried on the programs that it rewrites, most densely rewritten first, until one gains more than noise.
// The last line names the passes that do so on none. It needs valgrind, Hermes V1 and the npm package.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { cached, fail, filesUnder, put, scratch } from "./lib/cache.mjs";
import { burnish } from "./lib/compilers.mjs";
import { instructions } from "./lib/cost.mjs";
import { engines } from "./lib/engines.mjs";
import { gzipSize } from "./lib/gzip.mjs";
import { plainBundle } from "./lib/react-native.mjs";
import { APPLICATION_FLAGS } from "./lib/record.mjs";
import { webProject } from "./lib/web.mjs";
import { bundledWorkloads, train } from "./lib/workloads.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true, // the ids of passes; all by default
  options: { skip: { type: "string", default: "^$" } }, // a regular expression over the names of programs
});
/** The least gains that count, in percent. Counts of instructions move by up to 0.3% with the layout of memory. */
const [LEAST_IN_INSTRUCTIONS, LEAST_IN_BYTES] = [0.5, 0.1];
const ROUNDS = 0.1;
const work = scratch();

/** A program whose cost is the instructions that it runs. Its output must be the same each time. */
function running(name, file, engine, { flags = "", globals = `globalThis.WORKLOAD_ROUNDS = ${ROUNDS};` } = {}) {
  const script = path.join(work, "script.js");
  let expected;
  async function costOf(code) {
    put(script, `${engines[engine].prelude ?? ""}${globals}${code}`);
    const [program, ...words] = engines[engine].command(script);
    // Hermes collects its old generation on another thread, at times that would swamp the count.
    const { stdout, cost } = await instructions([program, ...(engine === "hermes" ? ["-gc-init-heap=1G"] : []), ...words]);
    if (stdout === "" || stdout !== (expected ??= stdout)) fail(`wrong code: ${name} on ${engine} prints "${stdout}"`);
    return cost;
  }
  return { name: `${name} on ${engine}`, file, flags: `-O3 --tune ${engine}${flags}`, costOf, least: LEAST_IN_INSTRUCTIONS };
}

function* workloads() {
  const dist = bundledWorkloads();
  const files = filesUnder(dist).filter((file) => /^(octane|libraries|beside)\//.test(file));
  const lowered = cached(`${path.basename(path.dirname(dist))}-hermes`, (dir) => {
    for (const file of files) put(path.join(dir, file), engines.hermes.lower(fs.readFileSync(path.join(dist, file), "utf8")));
  });
  for (const file of files) {
    yield running(file.slice(0, -3), path.join(dist, file), "quickjs");
    yield running(file.slice(0, -3), path.join(lowered, file), "hermes");
    if (file.startsWith("libraries")) {
      const flags = train(path.join(dist, file), fs.mkdtempSync(path.join(work, "profile-")));
      yield running(`${file.slice(0, -3)}, with a profile,`, path.join(dist, file), "quickjs", { flags });
    }
  }
}

function webApplications() {
  const dist = path.join(webProject(), "dist");
  const flags = APPLICATION_FLAGS.wholeProgram;
  const measure = { flags, costOf: gzipSize, least: LEAST_IN_BYTES };
  return filesUnder(dist).map((file) => ({ name: `web/${file.slice(0, -3)} in bytes`, file: path.join(dist, file), ...measure }));
}

/** The code, and the number of rewrites by each pass. */
function compile({ file, flags }, ...more) {
  const { status, stdout, stderr } = spawnSync(burnish, [file, ...flags.split(" "), "--stats", ...more], { encoding: "utf8", maxBuffer: Infinity });
  if (status !== 0) fail(stderr);
  const rows = [...stderr.matchAll(/^([a-z-]+) +(\d+) +[\d.]+$/gm)];
  return { code: stdout, rewrites: new Map(rows.map(([, id, count]) => [id, Number(count)])) };
}

const reactNative = running("react-native", plainBundle(), "hermes", { flags: " --link private --language js", globals: "" });
const programs = [...workloads(), reactNative, ...webApplications()]
  .filter(({ name }) => !new RegExp(values.skip).test(name))
  .map((program) => ({ ...program, ...compile(program), size: fs.statSync(program.file).size }));

/** The first gain of a pass that counts, or else its best, in percent. Also where that was found, and how many programs the pass rewrites. */
async function gainOf(id) {
  const density = (program) => (program.rewrites.get(id) ?? 0) / program.size;
  const rewritten = programs.filter((program) => density(program) > 0).sort((a, b) => density(b) - density(a));
  let best = { gain: 0, name: "", count: rewritten.length };
  for (const program of rewritten) {
    const { code } = compile(program, "--disable", id);
    if (code === program.code) continue;
    program.cost ??= await program.costOf(program.code);
    const gain = ((await program.costOf(code)) / program.cost - 1) * 100;
    if (gain >= program.least) return { ...best, gain, name: program.name, pays: true };
    if (gain > best.gain) best = { ...best, gain, name: program.name };
  }
  return best;
}

const all = [...execFileSync(burnish, ["--list-passes"], { encoding: "utf8" }).matchAll(/^([a-z-]+) +-O/gm)].map(([, id]) => id);
const idle = [];
for (const id of positionals.length > 0 ? positionals : all) {
  const { gain, name, count, pays } = await gainOf(id);
  console.log(`${id.padEnd(30)} rewrites ${String(count).padStart(2)} programs, and gains ${gain.toFixed(2).padStart(6)}%  ${name}`);
  if (!pays) idle.push(id);
}
console.log(`${idle.length} passes gain nothing on any program: ${idle.join(" ")}`);
