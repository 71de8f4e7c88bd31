// Small programs that tempt an optimizer into wrong code. NAME.out holds what each must print.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { fail, filesUnder, scratch } from "./lib/cache.mjs";
import { compileFolder, outputName } from "./lib/compilers.mjs";
import { node24 } from "./lib/engines.mjs";
import { stdoutOf } from "./lib/sandbox.mjs";

const { values, positionals: compilers } = parseArgs({
  allowPositionals: true,
  options: { dir: { type: "string", default: fileURLToPath(new URL("../tests/traps", import.meta.url)) } },
});
if (compilers.length === 0) fail("usage: node bench/traps.mjs -- FLAGS...");
const node = node24();
const work = scratch();

const printed = new Map();

/** Levels often agree on the code for a trap, and starting Node is most of the cost. */
function outputOf(file) {
  if (!fs.existsSync(file)) return null;
  const key = path.basename(file) + fs.readFileSync(file, "utf8");
  if (!printed.has(key)) printed.set(key, stdoutOf(node, file));
  return printed.get(key);
}

const summary = [];
for (const [index, compiler] of compilers.entries()) {
  const readable = compiler.startsWith("-") ? /\.[cm]?[jt]sx?$/ : /\.m?js$/; // the peers are minifiers of JavaScript
  const programs = filesUnder(values.dir).filter((file) => readable.test(file));
  const output = path.join(work, `out${index}`);
  compileFolder(compiler, values.dir, output);
  const failed = programs.filter((file) => {
    const expected = fs.readFileSync(path.join(values.dir, file.replace(/\.\w+$/, ".out")), "utf8");
    return outputOf(path.join(output, outputName(file))) !== expected;
  });
  for (const file of failed) console.log(`${compiler}: fails ${file}`);
  summary.push(`${compiler}: ${failed.length} of ${programs.length} fail`);
  if (failed.length > 0 || programs.length === 0) process.exitCode = 1;
}
console.log(summary.join("; "));
