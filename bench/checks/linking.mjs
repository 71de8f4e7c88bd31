// Random graphs of modules, and the bundles in tests/bundles, print the same under Metro's own loader, linked and not.
// `--count` sets how many graphs are tried.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { parseArgs } from "node:util";
import vm from "node:vm";
import { fail, put, scratch } from "../lib/cache.mjs";
import { burnish } from "../lib/compilers.mjs";
import { SETUP, randomBundle } from "../lib/module-graphs.mjs";

const { values } = parseArgs({ options: { count: { type: "string", default: "200" }, first: { type: "string", default: "0" } } });
const seeds = Array.from({ length: Number(values.count) }, (_, index) => Number(values.first) + index);
const FLAGS = ["--link private -O1", "--link private -O3 --tune hermes", "--link private -Os", "--link shared -O2"];

const runtime = fs.readFileSync(createRequire(import.meta.url).resolve("metro-runtime/src/polyfills/require.js"), "utf8");
const loader = new vm.Script(`var __DEV__ = false, __METRO_GLOBAL_PREFIX__ = ""; (function (global) { ${runtime}\n})(globalThis); ${SETUP}`);

function run(file) {
  const context = vm.createContext();
  loader.runInContext(context);
  vm.runInContext(fs.readFileSync(file, "utf8"), context, file);
  return context.lines.join("\n");
}

const work = scratch();
const bundles = new Map(seeds.map((seed) => [`${seed}.js`, randomBundle(seed)]));
const written = path.join(import.meta.dirname, "../../tests/bundles");
for (const name of fs.readdirSync(written)) bundles.set(name, fs.readFileSync(path.join(written, name), "utf8"));
for (const [name, code] of bundles) put(path.join(work, "plain", name), code);
const expected = new Map([...bundles.keys()].map((name) => [name, run(path.join(work, "plain", name))]));

for (const [index, flags] of FLAGS.entries()) {
  const out = path.join(work, String(index));
  execFileSync(burnish, [path.join(work, "plain"), "--out-dir", out, ...flags.split(" ")], { maxBuffer: Infinity, stdio: "pipe" });
  for (const [name, code] of bundles) {
    const [before, after] = [expected.get(name), run(path.join(out, name))].map((text) => text.split("\n"));
    const at = [...before, undefined].findIndex((line, number) => line !== after[number]);
    if (at >= 0) fail(`${code}\n\nwrong code at ${flags}: ${name} logs ${after[at]}, not ${before[at]}`);
  }
  const marks = (dir) => [...bundles.keys()].map((name) => fs.readFileSync(path.join(dir, name), "utf8")).join().split('"__esModule", {').length;
  // Without this, the check would pass if the linker gave up on every module.
  if (index === 0 && marks(out) * 3 > marks(path.join(work, "plain")) * 2) fail("two thirds of the modules kept their exports objects");
}
console.log(`${bundles.size} graphs of modules behave the same when linked`);
