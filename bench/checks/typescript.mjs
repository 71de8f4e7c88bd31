// The programs under crates/core/tests/typescript must print what their .out files say when tsc compiles them, so
// that `cargo test` holds burnish to tsc's behaviour without needing tsc. `--update` rewrites the .out files.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import vm from "node:vm";
import { fail, filesUnder, installed } from "../lib/cache.mjs";

const { values } = parseArgs({ options: { update: { type: "boolean" } } });
const packages = installed(fileURLToPath(new URL("../packages", import.meta.url)));
const ts = createRequire(path.join(packages, "package.json"))("typescript");
const folder = fileURLToPath(new URL("../../crates/core/tests/typescript", import.meta.url));

// The defaults that changed in TypeScript 6, which burnish follows.
const DEFAULTS = { target: "es2024", alwaysStrict: true, esModuleInterop: true };

/** What a program prints when tsc compiles it with the compilerOptions on its first line. */
async function printedAfterTsc(fileName) {
  const source = fs.readFileSync(path.join(folder, fileName), "utf8");
  const compilerOptions = { ...DEFAULTS, ...JSON.parse(source.slice("//".length, source.indexOf("\n"))) };
  let code = ts.transpileModule(source, { fileName, compilerOptions }).outputText;
  if (compilerOptions.module === "commonjs") code = `((exports) => ((module) => {${code}\n})({ exports }))({})`;
  let printed = "";
  const show = (value) => (Object.is(value, -0) ? "-0" : String(value));
  vm.runInNewContext(code, { console: { log: (...all) => void (printed += `${all.map(show).join(" ")}\n`) } }, fileName);
  await new Promise(setImmediate);
  return printed;
}

const programs = filesUnder(folder).filter((file) => !file.endsWith(".out"));
for (const program of programs) {
  const expected = path.join(folder, program.replace(/\.tsx?$/, ".out"));
  const printed = await printedAfterTsc(program);
  if (values.update) fs.writeFileSync(expected, printed);
  else if (printed !== fs.readFileSync(expected, "utf8")) fail(`${program} prints this after tsc:\n${printed}`);
}
console.log(`${programs.length} programs print what they do after tsc ${ts.version}`);
