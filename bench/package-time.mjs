// The time that the npm package takes to compile the twelve libraries, over that of the native command. Both must give the
// same bytes. Each figure is the best of its rounds, which are interleaved. BURNISH_BACKEND=wasm measures WebAssembly.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { artifacts } from "./lib/artifacts.mjs";
import { fail, filesUnder, scratch } from "./lib/cache.mjs";
import { burnish } from "./lib/compilers.mjs";
import { geomean, row } from "./lib/figures.mjs";
import { recordCells } from "./lib/record.mjs";

const { values: { level, rounds, threads, record } } = parseArgs({
  options: {
    level: { type: "string", default: "O2" },
    rounds: { type: "string", default: "3" },
    threads: { type: "string", default: "1" },
    record: { type: "boolean" },
  },
});
const command = fileURLToPath(new URL("../npm/dist/cli.js", import.meta.url));
if (!fs.existsSync(burnish) || !fs.existsSync(command)) fail("build the native command and the package first, with make");
const input = artifacts();
const names = filesUnder(input);
const [nativeOut, packageOut] = [scratch(), scratch()];

function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The best time of each of `works`. */
function best(...works) {
  const all = Array.from({ length: Number(rounds) }, () => works.map(milliseconds));
  return works.map((_, index) => Math.min(...all.map((times) => times[index])));
}

const run = (program, from, to) => () => execFileSync(program, [from, "--out-dir", to, "--threads", threads, `-${level}`]);

const [native, packaged] = best(run(burnish, input, nativeOut), run(command, input, packageOut));
row("ms", ["native", "package", "ratio"]);
row("the command, on all", [native.toFixed(0), packaged.toFixed(0), (packaged / native).toFixed(2)]);
const differing = names.filter((name) => !fs.readFileSync(path.join(nativeOut, name)).equals(fs.readFileSync(path.join(packageOut, name))));
if (differing.length > 0) fail(`the outputs differ for ${differing.join(", ")}`);

// One process calls the API for them all, as a bundler does, so the engine has warmed to the module.
const { backend, compile } = await import("../npm/dist/index.js");
const ratios = names.map((name) => {
  const file = path.join(input, name);
  const call = () => fs.writeFileSync(path.join(packageOut, name), compile(fs.readFileSync(file, "utf8"), { level, threads: Number(threads) }).code);
  const [native, packaged] = best(run(burnish, file, nativeOut), call);
  row(`compile(), on ${name}`, [native.toFixed(0), packaged.toFixed(0), (packaged / native).toFixed(2)]);
  return packaged / native;
});
if (record) {
  recordCells("package", "The command, on all twelve in one run", { [backend]: (packaged / native).toFixed(2) });
  recordCells("package", "`compile()`, on each in one process (geometric mean)", { [backend]: geomean(ratios).toFixed(2) });
}
console.log(`-${level}, ${backend}: the command takes ${(packaged / native).toFixed(2)}x the native time, and compile() ${geomean(ratios).toFixed(2)}x (geomean)`);
