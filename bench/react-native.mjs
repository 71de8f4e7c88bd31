// What the Metro plug-in does for the app in bench/react-native, on Hermes V1, with the same results required.
// Times are CPU time before over after, with both forms at once on one core. Bytecode is bytes after over before.
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseArgs, promisify } from "node:util";
import { fail, put, run } from "./lib/cache.mjs";
import { hermesV1 } from "./lib/engines.mjs";
import { geomean, row } from "./lib/figures.mjs";
import { app, bundle, runOnNode, work } from "./lib/react-native.mjs";
import { recordCells } from "./lib/record.mjs";

const { values } = parseArgs({
  options: {
    options: { type: "string", default: '{"level":"O3"}' },
    profile: { type: "boolean", default: false },
    pairs: { type: "string", default: "5" },
    record: { type: "boolean" },
  },
});
const [PHASE_SECONDS, BOOT_SECONDS] = [0.5, 1];
const ARGUMENTS = "var ONLY = hermescli.getScriptArgs()[0], SCALE = Number(hermescli.getScriptArgs()[1]);";
const TITLES = {
  react: "Rendering a list with React and Redux",
  store: "Updating a Redux store",
  zod: "Validating with zod",
  format: "Formatting with date-fns and lodash",
  diff: "Comparing two lists",
  geo: "Geometry with an imported vector class",
  geomean: "Geomean of the phases",
  median: "Median phase",
  boot: "Booting the whole app, on a mock of the native side",
  bytecode: "Size of its bytecode, after over before",
};
const [hermes, options] = [hermesV1(), JSON.parse(values.options)];
process.env.TZ = "UTC";

function median(figures) {
  const sorted = figures.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Adds the bytecode to run, and the app's as it ships: with its debug information moved out to a source map. */
function compile(dir) {
  put(path.join(dir, "phases.js"), `${ARGUMENTS}\n${fs.readFileSync(path.join(dir, "headless.bundle"), "utf8")}`);
  for (const name of ["boot", "phases"]) run(hermes, ["-O", "-w", "-emit-binary", "-out", `${name}.hbc`, `${name}.js`], dir);
  const hermesc = path.join(app, "node_modules/hermes-compiler/hermesc/linux64-bin/hermesc");
  run(hermesc, ["-O", "-w", "-emit-binary", "-output-source-map", "-out", "index.hbc", "index.bundle"], dir);
  return dir;
}

/** One profile of the boot and of all the phases, recorded on Node with other data. */
function train() {
  const [dir, profile] = [bundle("instrumented", { ...options, profileGenerate: true }), path.join(work, "profile.json")];
  for (const script of ["boot.js", "headless.bundle"]) runOnNode(path.join(dir, script), { SCALE: 1.5, SEED: 2 }, profile);
  return profile;
}

async function measure(words, repeats = 1) {
  const script = `TIMEFORMAT="cpu %3U %3S"; time for ((i = 0; i < ${repeats}; i++)); do "$@" 2>&1 || echo "error: status $?"; done`;
  const { stdout, stderr } = await promisify(execFile)("taskset", ["-c", "0", "bash", "-c", script, "-", hermes, ...words], { maxBuffer: Infinity });
  if (/^error/m.test(stdout)) fail(`${words.join(" ")} fails: ${stdout.slice(0, 2000)}`);
  const [, user, system] = /cpu (\S+) (\S+)\n$/.exec(stderr);
  return { stdout, cost: Number(user) + Number(system) };
}

const plain = compile(bundle("plain"));
const optimized = compile(bundle("optimized", values.profile ? { ...options, profileUse: train() } : options));

async function speedUp(name, wordsFor, repeats) {
  const ratios = [];
  while (ratios.length < Number(values.pairs)) {
    const [before, after] = await Promise.all([plain, optimized].map((dir) => measure(wordsFor(dir), repeats)));
    if (before.stdout !== after.stdout) fail(`wrong code: ${name} prints ${after.stdout.slice(0, 2000)}`);
    ratios.push(before.cost / after.cost);
  }
  row(name, [median(ratios).toFixed(3)]);
  return median(ratios);
}

// The flag gives a script its arguments.
const phase = (name, scale) => (dir) => ["-Xhermes-internal-test-methods", path.join(dir, "phases.hbc"), "--", name, String(scale)];
const phases = {};
for (const [, name] of (await measure(phase("", 0)(plain))).stdout.matchAll(/^checksum (\S+)/gm)) {
  const unit = ((await measure(phase(name, 2)(plain))).cost - (await measure(phase(name, 0)(plain))).cost) / 2;
  phases[name] = await speedUp(name, phase(name, Math.max(1, Math.round(PHASE_SECONDS / unit))));
}
const booting = (dir) => [path.join(dir, "boot.hbc")];
const boot = await speedUp("boot", booting, Math.ceil((3 * BOOT_SECONDS) / (await measure(booting(plain), 3)).cost));
const [before, after] = [plain, optimized].map((dir) => fs.statSync(path.join(dir, "index.hbc")).size);
const figures = Object.values(phases);
const summary = { geomean: geomean(figures), median: median(figures), worst: Math.min(...figures), boot, bytecode: after / before };
for (const [name, title] of values.record ? Object.entries(TITLES) : []) {
  recordCells("phases", title, { [values.profile ? "With a profile" : "No profile"]: (phases[name] ?? summary[name]).toFixed(2) });
}
console.log(Object.entries(summary).map(([name, figure]) => `${name} ${figure.toFixed(3)}`).join(", "));
