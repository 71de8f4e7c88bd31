// The twelve libraries at -Os. Each must be the size that bench/figures.json records, and must do what its source does.
// --renamed checks them with --assume no-function-names. --record saves the sizes in place of checking them.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { artifacts } from "../lib/artifacts.mjs";
import { fail, installed, scratch } from "../lib/cache.mjs";
import { compileFolder } from "../lib/compilers.mjs";
import { exercises } from "../lib/exercises.mjs";
import { row } from "../lib/figures.mjs";
import { gzipSize } from "../lib/gzip.mjs";
import { record, recorded, SIZE_FLAGS } from "../lib/record.mjs";

/** A shorter result means that the exercise did not get far. */
const LEAST_RESULT_LENGTH = 300;

const { values } = parseArgs({ options: { renamed: { type: "boolean" }, record: { type: "boolean" } } });
const setting = values.renamed ? "renamed" : "names";
// React warns of much in development.
process.env.NODE_ENV = "production";
const require = createRequire(path.join(installed(fileURLToPath(new URL("../minified", import.meta.url))), "package.json"));
const { JSDOM, VirtualConsole } = require("jsdom");

/** Loads a library as CommonJS in a page of its own, and gives the result of its exercise. */
async function exercise(name, code) {
  const { window } = new JSDOM("<!doctype html>", { runScripts: "outside-only", pretendToBeVisual: true, virtualConsole: new VirtualConsole() });
  try {
    const module = { exports: {} };
    const load = window.eval(`Math.random = () => 0.5; Date.now = () => 1e12; (function (module, exports, require, process) {${code}\n})`);
    load.call(module.exports, module, module.exports, require, { env: {} });
    return await exercises[name](module.exports, require, window);
  } finally {
    window.close();
  }
}

const [input, output] = [artifacts(), scratch()];
compileFolder(SIZE_FLAGS[setting], input, output);
const snapshot = recorded().size[setting];
const [sizes, problems] = [{}, []];
row("gzip bytes", ["recorded", "now", "behaviour"]);
for (const name of Object.keys(exercises)) {
  const [source, minified] = [input, output].map((dir) => fs.readFileSync(path.join(dir, `${name}.js`), "utf8"));
  const expected = await exercise(name, source);
  if (expected.length < LEAST_RESULT_LENGTH) fail(`the exercise of ${name} gave only ${expected}`);
  const behaves = (await exercise(name, minified)) === expected;
  sizes[name] = gzipSize(minified);
  row(name, [snapshot[name].burnish, sizes[name], behaves ? "same" : "DIFFERS"]);
  if (!behaves) problems.push(`${name} does not do what its source does`);
  if (!values.record && sizes[name] !== snapshot[name].burnish) {
    problems.push(`${name} has changed in size; if that is intended, run this with --record, and then bench/chart.mjs`);
  }
}
if (problems.length > 0) fail(problems.join("\n"));
if (values.record) record((figures) => Object.entries(sizes).forEach(([name, size]) => (figures.size[setting][name].burnish = size)));
console.log(`${SIZE_FLAGS[setting]}: all twelve libraries work, at their recorded sizes`);
