// Gzipped size of each library after compiling, and the ratio to the smallest that any peer reaches on it.
// --names compares with the peers keeping function and class names. Peer sizes are measured once and cached.
// --record saves the sizes in figures.json.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import vm from "node:vm";
import { artifacts } from "./lib/artifacts.mjs";
import { cached, fail, filesUnder, scratch } from "./lib/cache.mjs";
import { compileFolder } from "./lib/compilers.mjs";
import { geomean, row } from "./lib/figures.mjs";
import { gzipSize } from "./lib/gzip.mjs";
import { record, SIZE_FLAGS } from "./lib/record.mjs";

const { values, positionals: [compiler] } = parseArgs({
  allowPositionals: true,
  options: { names: { type: "boolean", default: false }, max: { type: "string", default: "Infinity" }, dir: { type: "string" }, record: { type: "boolean" } },
});
if (!compiler) fail('usage: node bench/size.mjs [--names] [--record] -- "FLAGS"');
const setting = values.names ? "names" : "renamed";
if (values.record && (compiler !== SIZE_FLAGS[setting] || values.dir)) fail(`sizes are recorded only for the twelve libraries and "${SIZE_FLAGS[setting]}"`);
const input = values.dir ?? artifacts();
const rivals = ["oxc", "swc", "terser", "esbuild"].map((name) => (values.names ? `${name}+names` : name));
const peerOutputs = rivals.map((peer) => cached(`size-${path.basename(input)}-${peer}`, (dir) => compileFolder(peer, input, dir)));
const ours = scratch();
compileFolder(compiler, input, ours);

function gzipped(dir, file) {
  if (!fs.existsSync(path.join(dir, file))) return Infinity;
  const code = fs.readFileSync(path.join(dir, file), "utf8");
  new vm.Script(code, { filename: file }); // a syntax error is not a size
  return gzipSize(code);
}

row("gzip bytes", [...rivals, "this", "this/best"]);
const sizes = {};
const ratios = filesUnder(input).map((file) => {
  const theirs = peerOutputs.map((dir) => gzipped(dir, file));
  const size = gzipped(ours, file);
  if (size === Infinity) fail(`${compiler} refused ${file}`);
  const ratio = size / Math.min(...theirs);
  row(file, [...theirs, size, ratio.toFixed(3)]);
  sizes[path.parse(file).name] = { ...Object.fromEntries(rivals.map((peer, index) => [peer.split("+")[0], theirs[index]])), burnish: size };
  return ratio;
});
if (values.record) record((figures) => (figures.size[setting] = sizes));
console.log(`${compiler}: ${geomean(ratios).toFixed(3)} of the best peer's size (geomean), smallest on ${ratios.filter((r) => r < 1).length} of ${ratios.length}`);
if (geomean(ratios) > Number(values.max)) process.exitCode = 1;
