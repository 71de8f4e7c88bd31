// Small programs that tempt an optimizer into wrong code. NAME.out holds what each must print.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { fail, filesUnder, scratch } from "./lib/cache.mjs";
import { compileFolder, outputName } from "./lib/compilers.mjs";
import { node24 } from "./lib/engines.mjs";
import { hermesRunner } from "./lib/hermes.mjs";
import { stdoutOf } from "./lib/sandbox.mjs";

const { values, positionals: compilers } = parseArgs({
  allowPositionals: true,
  options: {
    dir: { type: "string", default: fileURLToPath(new URL("../tests/traps", import.meta.url)) },
    engine: { type: "string", default: "v8" },
  },
});
if (compilers.length === 0) fail("usage: node bench/traps.mjs [--engine v8|hermes|hermes-raw|hermes-0.12] -- FLAGS...");
const node = node24();
const work = scratch();
const onHermes = values.engine !== "v8" && hermesRunner(values.engine);

const HERMES_CONSOLE = `globalThis.console = { log: function () {
  var line = "";
  for (var i = 0; i < arguments.length; i++) {
    var value = arguments[i];
    line += (i ? " " : "") + (value === 0 && 1 / value < 0 ? "-0" : typeof value === "bigint" ? value + "n" : String(value));
  }
  print(line);
} };`;

const printed = new Map();

/** Levels often agree on the code for a trap, and starting an engine is most of the cost. */
function outputOf(file) {
  if (!fs.existsSync(file)) return null;
  const code = fs.readFileSync(file, "utf8");
  const key = path.basename(file) + code;
  if (!printed.has(key)) printed.set(key, onHermes ? onHermes(code, HERMES_CONSOLE) : stdoutOf(node, file));
  return printed.get(key);
}

const expectedOf = (file) => fs.readFileSync(path.join(values.dir, file.replace(/\.\w+$/, ".out")), "utf8");

/** For each script, the first lines of its output, as many as Hermes gets right from the source. */
const rightOnHermes = new Map();
if (onHermes) {
  const all = filesUnder(values.dir).filter((file) => /\.[cm]?[jt]sx?$/.test(file));
  for (const file of all.filter((name) => name.endsWith(".js"))) {
    const [shown, expected] = [outputOf(path.join(values.dir, file)) ?? "", expectedOf(file)].map((text) => text.split(/(?<=\n)/));
    const wrong = expected.findIndex((line, index) => line !== shown[index]);
    if (wrong !== 0) rightOnHermes.set(file, expected.slice(0, wrong < 0 ? undefined : wrong).join(""));
  }
  const whole = [...rightOnHermes].filter(([file, text]) => text === expectedOf(file)).length;
  console.log(`Of ${all.length} traps, Hermes runs ${whole} rightly as written, and the start of ${rightOnHermes.size - whole} more. Only that is checked.`);
}

function passes(file, actual) {
  const isWhole = !onHermes || outputOf(path.join(values.dir, file)) === expectedOf(file);
  return isWhole ? actual === expectedOf(file) : actual?.startsWith(rightOnHermes.get(file));
}

const summary = [];
for (const [index, compiler] of compilers.entries()) {
  const readable = compiler.startsWith("-") ? /\.[cm]?[jt]sx?$/ : /\.m?js$/; // the peers are minifiers of JavaScript
  const programs = filesUnder(values.dir).filter((file) => readable.test(file) && (!onHermes || rightOnHermes.has(file)));
  const output = path.join(work, `out${index}`);
  compileFolder(compiler, values.dir, output);
  const failed = programs.filter((file) => !passes(file, outputOf(path.join(output, outputName(file)))));
  for (const file of failed) console.log(`${compiler}: fails ${file}`);
  summary.push(`${compiler}: ${failed.length} of ${programs.length} fail`);
  if (failed.length > 0 || programs.length === 0) process.exitCode = 1;
}
console.log(summary.join("; "));
