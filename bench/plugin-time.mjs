// What the Vite plug-in adds to the CPU time of building react-app/, with the packages installed from their tarballs.
// Each figure is the median of its rounds, which are interleaved. The argument is the plug-in's options, as JSON.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { filesUnder } from "./lib/cache.mjs";
import { median, row } from "./lib/figures.mjs";
import { gzipSize } from "./lib/gzip.mjs";
import { buildApp, installApp } from "./lib/react-app.mjs";
import { recordCells } from "./lib/record.mjs";

const { values, positionals: [options = "{}"] } = parseArgs({ allowPositionals: true, options: { rounds: { type: "string", default: "7" }, record: { type: "boolean" } } });
const cwd = installApp();
const builds = {
  plain: {},
  native: { BURNISH_OPTIONS: options, BURNISH_BACKEND: "native" },
  wasm: { BURNISH_OPTIONS: options, BURNISH_BACKEND: "wasm" },
};

const names = Object.keys(builds);
const rounds = Array.from({ length: Number(values.rounds) }, () => names.map((name) => buildApp(cwd, name, builds[name])));
const medians = names.map((_, index) => median(rounds.map((times) => times[index])));
row("", ["CPU, s", "over plain", "bytes", "gzipped"]);
for (const [index, name] of names.entries()) {
  const scripts = filesUnder(path.join(cwd, name)).filter((file) => file.endsWith(".js")).map((file) => fs.readFileSync(path.join(cwd, name, file)));
  const total = (size) => scripts.reduce((sum, bytes) => sum + size(bytes), 0);
  const [ratio, bytes, gzipped] = [(medians[index] / medians[0]).toFixed(2), total((script) => script.length), total(gzipSize)];
  row(name, [medians[index].toFixed(2), ratio, bytes, gzipped]);
  const sizes = { JavaScript: `${(bytes / 1000).toFixed(0)} kB`, Gzipped: `${(gzipped / 1000).toFixed(1)} kB` };
  const cells = { plain: sizes, native: { ...sizes, "CPU time over plain": ratio }, wasm: { "As WebAssembly": ratio } };
  if (values.record) recordCells("vite", name === "plain" ? "No plug-in" : `\`${options}\``, cells[name]);
}
console.log(`the plug-in adds ${(100 * (medians[1] / medians[0] - 1)).toFixed(0)}% to the CPU time of the build`);
