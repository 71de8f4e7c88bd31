// Wall time of one burnish process per library, against oxc-minify called in this process. Best of three,
// interleaved, less the cost of starting any process. --record saves the times in figures.json.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { artifacts } from "./lib/artifacts.mjs";
import { fail, filesUnder, scratch } from "./lib/cache.mjs";
import { burnish, peers } from "./lib/compilers.mjs";
import { geomean, row } from "./lib/figures.mjs";
import { record } from "./lib/record.mjs";

const { values, positionals: [flags] } = parseArgs({ allowPositionals: true, options: { max: { type: "string", default: "Infinity" }, record: { type: "boolean" } } });
if (!fs.existsSync(burnish)) fail("cannot run burnish: build it with cargo build --release, or set BURNISH");
if (!flags) fail('usage: node bench/compile-time.mjs [--record] -- "FLAGS"');
const input = artifacts();
const output = path.join(scratch(), "out.js");

function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const spawning = Math.min(...Array.from({ length: 10 }, () => milliseconds(() => execFileSync("true"))));

row("ms", ["oxc-minify", "burnish", "ratio"]);
const times = {};
const ratios = filesUnder(input).map((name) => {
  const file = path.join(input, name);
  let theirs = Infinity;
  let ours = Infinity;
  for (let round = 0; round < 3; round++) {
    theirs = Math.min(theirs, milliseconds(() => fs.writeFileSync(output, peers.oxc(fs.readFileSync(file, "utf8"), { module: false, names: false }))));
    ours = Math.min(ours, milliseconds(() => execFileSync(burnish, [file, "--out", output, ...flags.split(" ")])) - spawning);
  }
  ours = Math.max(ours, 0.1);
  row(name, [theirs.toFixed(1), ours.toFixed(1), (ours / theirs).toFixed(2)]);
  times[path.parse(name).name] = { oxc: Number(theirs.toFixed(1)), burnish: Number(ours.toFixed(1)) };
  return ours / theirs;
});
if (values.record) record((figures) => (figures.compileTime[flags] = times));
console.log(`${flags}: ${geomean(ratios).toFixed(2)}x oxc-minify's time (geomean), worst ${Math.max(...ratios).toFixed(2)}x`);
if (geomean(ratios) > Number(values.max)) process.exitCode = 1;
