// Compressed size of each application in web/ after compiling, over the smallest that a peer reaches with its defaults.
// Every output must still print its checksum. With no flags, it measures the three configurations of the docs, and
// --record saves those in figures.json. Peers' outputs are made once and cached.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { brotliCompressSync } from "node:zlib";
import { cached, fail, filesUnder, run, scratch } from "./lib/cache.mjs";
import { burnish, compileFolder } from "./lib/compilers.mjs";
import { geomean, row } from "./lib/figures.mjs";
import { gzipSize } from "./lib/gzip.mjs";
import { APPLICATION_FLAGS, record } from "./lib/record.mjs";
import { requireChecksum, webProject } from "./lib/web.mjs";

const PEERS = ["oxc", "swc", "terser"];
const COMPRESSORS = { gzip: gzipSize, brotli: (code) => brotliCompressSync(code).length };

const { values, positionals } = parseArgs({ allowPositionals: true, options: { only: { type: "string" }, record: { type: "boolean" } } });
if (values.record && (values.only || positionals.length > 0)) fail("--record takes neither flags nor --only");
if (positionals.some((flags) => !flags.startsWith("-"))) fail('usage: node bench/app-size.mjs [--only PATTERN] [--record] [-- "FLAGS"...]');
const configurations = positionals.length > 0 ? positionals.map((flags) => [flags, flags]) : Object.entries(APPLICATION_FLAGS);

const project = webProject();
const sources = path.join(project, "dist");
const all = filesUnder(sources).map((file) => path.parse(file).name);
const names = all.filter((name) => new RegExp(values.only ?? "").test(name));
if (names.length === 0) fail(`the applications are ${all.join(", ")}`);
const peerOutputs = PEERS.map((peer) => cached(`${path.basename(project)}-${peer}`, (dir) => compileFolder(peer, sources, dir)));
const work = scratch();

/** For each compressor, the smallest size among `files`. */
const smallest = (files) =>
  Object.fromEntries(Object.entries(COMPRESSORS).map(([compressor, sizeOf]) => [compressor, Math.min(...files.map((file) => sizeOf(fs.readFileSync(file))))]));

function compiled(name, flags) {
  const out = path.join(work, `${name}.js`);
  run(burnish, [path.join(sources, `${name}.js`), "--out", out, ...flags.split(" ")]);
  requireChecksum(name, out);
  return out;
}

const sizes = Object.fromEntries(names.map((name) => [name, { peer: smallest(peerOutputs.map((dir) => path.join(dir, `${name}.js`)).filter(fs.existsSync)) }]));
for (const [key, flags] of configurations) {
  const ratio = (name, compressor) => sizes[name][key][compressor] / sizes[name].peer[compressor];
  row("", ["gzip bytes", "gzip/best", "brotli/best"]);
  for (const name of names) {
    sizes[name][key] = smallest([compiled(name, flags)]);
    row(name, [sizes[name][key].gzip, ratio(name, "gzip").toFixed(3), ratio(name, "brotli").toFixed(3)]);
  }
  const mean = (compressor) => geomean(names.map((name) => ratio(name, compressor))).toFixed(3);
  console.log(`${flags}: ${mean("gzip")} of the best peer's size with gzip, ${mean("brotli")} with brotli (geomean)`);
}
if (values.record) record((figures) => (figures.applications = sizes));
