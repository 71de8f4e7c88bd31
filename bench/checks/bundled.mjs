// Generated programs as CommonJS modules, in the wrappers of real bundlers and beside a real library. Each bundle must
// show the generator's host the same before and after compiling.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
import * as esbuild from "esbuild";
import { build as rolldown } from "rolldown";
import webpack from "webpack";
import { fail, put, scratch } from "../lib/cache.mjs";
import { burnish, compileFolder } from "../lib/compilers.mjs";
import { node24 } from "../lib/engines.mjs";
import { bundledWorkloads } from "../lib/workloads.mjs";

const { values } = parseArgs({ options: { from: { type: "string", default: "5000" }, bundles: { type: "string", default: "60" } } });
const MODULES_IN_A_BUNDLE = 3;
/** One bundle in so many holds the library. */
const LIBRARY_EVERY = 10;
const LEVELS = ["-O3 --tune quickjs", "-O3 --tune hermes", "-Os"];

const work = scratch();
const library = path.join(bundledWorkloads(), "../node_modules/immutable/dist/immutable.js");
const bundlers = {
  esbuild: (entry, file) => esbuild.build({ entryPoints: [entry], bundle: true, outfile: file, logLevel: "silent" }),
  rolldown: (input, file) => rolldown({ input, treeshake: false, logLevel: "silent", output: { file, format: "iife" } }),
  async webpack(entry, file) {
    const output = { path: path.dirname(file), filename: path.basename(file) };
    const stats = await promisify(webpack)({ mode: "production", entry, output, optimization: { minimize: false } });
    if (stats.hasErrors()) throw new Error(stats.toString("errors-only"));
  },
};

let seed = Number(values.from);
/** The next script that does not ask the host for anything by a comment, which a bundler would drop. */
function nextScript() {
  for (;;) {
    const text = execFileSync(path.join(path.dirname(burnish), "burnish-fuzz"), ["show", `${seed++}`], { encoding: "utf8" });
    if (text.startsWith("// Save as .js") && !text.includes("/*!")) return text;
  }
}

const names = [];
for (let index = 0; index < Number(values.bundles); index++) {
  const [bundler, bundle] = Object.entries(bundlers)[index % Object.keys(bundlers).length];
  const [name, dir] = [`${bundler}-${seed}.js`, path.join(work, "modules", `${index}`)];
  const loads = Array.from({ length: MODULES_IN_A_BUNDLE }, (_, at) => {
    put(path.join(dir, `${at}.cjs`), `${nextScript()}\n;exports.position = ${at};`);
    return `log(require("./${at}.cjs").position);`;
  });
  if (index % LIBRARY_EVERY === 0) loads.unshift(`log(require(${JSON.stringify(library)}).List([1, 2]).push(3).size);`);
  put(path.join(dir, "entry.cjs"), loads.join("\n"));
  // Each bundler refuses some valid sloppy code.
  await bundle(path.join(dir, "entry.cjs"), path.join(work, "in", name)).then(() => names.push(name), () => fs.rmSync(path.join(work, "in", name), { force: true }));
}

const engine = (file) => fs.readFileSync(fileURLToPath(new URL(`../../crates/fuzz/src/engine/${file}`, import.meta.url)), "utf8");
/** What each bundle in a folder shows, or `null` if it met a limit of the engine's. */
function transcripts(dir) {
  const input = names.map((name) => JSON.stringify({ text: fs.readFileSync(path.join(dir, name), "utf8"), names: [] })).join("\n");
  const output = execFileSync(node24(), ["--eval", engine("node.js"), engine("host.js")], { input, encoding: "utf8", maxBuffer: Infinity });
  return output.trimEnd().split("\n").slice(1).map((line) => JSON.parse(line));
}

const expected = transcripts(path.join(work, "in"));
const compared = expected.filter((transcript) => transcript !== null).length;
if (compared * 2 < Number(values.bundles)) fail(`only ${compared} of ${values.bundles} bundles could be made and run`);
let failures = 0;
for (const [index, level] of LEVELS.entries()) {
  compileFolder(level, path.join(work, "in"), path.join(work, `${index}`));
  for (const [at, transcript] of transcripts(path.join(work, `${index}`)).entries()) {
    if (expected[at] === null || transcript === expected[at]) continue;
    failures++;
    put(path.join("target/fuzz", names[at]), fs.readFileSync(path.join(work, "in", names[at]), "utf8"));
    console.log(`${level}: target/fuzz/${names[at]} behaves differently`);
  }
}
console.log(`bundled: ${failures} of ${compared * LEVELS.length} runs fail`);
if (failures > 0) process.exitCode = 1;
