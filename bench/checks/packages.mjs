// Other people's tests. Each package is compiled together with its own tests, which must then give the results that
// they give uncompiled; and the TypeScript compiler, compiled, must emit what it did before.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { fail, filesUnder, installed, put, run, scratch } from "../lib/cache.mjs";
import { burnish } from "../lib/compilers.mjs";
import { node24 } from "../lib/engines.mjs";

const MAX_LISTED = 10;

const { values, positionals } = parseArgs({ allowPositionals: true, options: { only: { type: "string", default: "" } } });
const flagSets = positionals.length > 0 ? positionals : ["-O3", "-Os"];
const project = installed(fileURLToPath(new URL("../packages", import.meta.url)));
const modules = path.join(project, "node_modules");
const work = scratch();
fs.symlinkSync(modules, path.join(work, "node_modules"));

// Every test file loads the same modules again, in a worker of its own.
const env = { ...process.env, CI: "true", NODE_COMPILE_CACHE: path.join(work, "bytecode") };
const node = (args, cwd) => spawnSync(node24(), args, { cwd, encoding: "utf8", maxBuffer: Infinity, env });
const readJson = (file) => JSON.parse(fs.readFileSync(file, "utf8"));

// Each subject has `sources`, the path in its package that is compiled, and `results`, which runs the copy of the
// package in a folder and returns one line for each outcome. A line that starts with "ok" is a success.

const tapeSubject = {
  sources: ".",
  flags: ["--source-type", "commonjs"],
  results(dir) {
    const tests = filesUnder(path.join(dir, "test")).filter((file) => file.endsWith(".js")).map((file) => `test/${file}`);
    const { stdout, status } = node([path.join(modules, "tape/bin/tape"), ...tests], dir);
    return [...stdout.split("\n").filter((line) => /^(not )?ok /.test(line)), `exit ${status}`];
  },
};

/** These look for a function's name in `Error.stack`, which the contract does not preserve. */
const ZOD_STACK_TESTS = [
  "an engine without captureStackTrace keeps the frames on a thrown error",
  "a thrown error carries a stack rooted at the parse call site",
  "the compiled fallback builds the same Error-shaped error as the runtime",
];

const zod = {
  sources: "src",
  flags: [],
  /** The uncompiled form has its types removed by TypeScript itself. */
  uncompiled(from, to) {
    const ts = createRequire(path.join(project, "package.json"))("typescript");
    for (const file of filesUnder(from).filter((name) => name.endsWith(".ts"))) {
      const compilerOptions = { target: "esnext", module: "esnext" };
      const { outputText } = ts.transpileModule(fs.readFileSync(path.join(from, file), "utf8"), { compilerOptions });
      put(path.join(to, file.replace(/ts$/, "js")), outputText);
    }
  },
  results(dir) {
    // The tests import the package by name, which must lead to the code under test and not to the published build.
    const manifest = readJson(path.join(dir, "package.json"));
    for (const [name, target] of Object.entries(manifest.exports)) manifest.exports[name] = target["@zod/source"]?.replace(/ts$/, "js") ?? target;
    put(path.join(dir, "package.json"), JSON.stringify(manifest));
    const report = path.join(dir, "report.json");
    const config = path.join(project, "vitest.config.mjs");
    node([path.join(modules, "vitest/vitest.mjs"), "run", "--root", dir, "--config", config, "--reporter=json", `--outputFile=${report}`], dir);
    if (!fs.existsSync(report)) return ["vitest wrote no report"];
    return readJson(report).testResults.flatMap(({ name, assertionResults }) =>
      assertionResults
        .filter(({ fullName }) => !ZOD_STACK_TESTS.includes(fullName))
        .map(({ status, fullName }) => `${status === "passed" ? "ok" : status} ${name.replace(/.*\/src\//, "")}: ${fullName}`));
  },
};

const typescript = {
  sources: "lib/_tsc.js",
  flags: ["--source-type", "commonjs"],
  /** Checks zod's version 3 and lowers it to ES5, which takes in the checker, most transformers and all the emitters. */
  results(dir) {
    fs.cpSync(path.join(modules, "zod/src/v3"), path.join(dir, "input"), { recursive: true });
    const options = "--strict --declaration --sourceMap --target es5 --downlevelIteration --lib esnext,dom --skipLibCheck --typeRoots none --outDir emitted";
    const { stdout, status } = node(["lib/_tsc.js", "input/index.ts", ...options.split(" ")], dir);
    const emitted = path.join(dir, "emitted");
    const digest = (file) => createHash("sha256").update(fs.readFileSync(path.join(emitted, file))).digest("hex");
    const files = fs.existsSync(emitted) ? filesUnder(emitted) : [];
    return [...files.map((file) => `ok ${file} ${digest(file)}`), ...stdout.split("\n").filter(Boolean), `exit ${status}`];
  },
};

/** Its asynchronous calls build a worker's script from the text of its own functions. It ships no tests. */
const fflate = {
  sources: "lib/node.cjs",
  flags: [],
  results(dir) {
    const { stdout, status } = node([path.join(project, "fflate-workers.mjs"), path.join(dir, "lib/node.cjs")], dir);
    return [...stdout.split("\n").filter(Boolean), `exit ${status}`];
  },
};

const SUBJECTS = { qs: tapeSubject, "fast-uri": tapeSubject, "sha.js": tapeSubject, "deep-equal": tapeSubject, zod, typescript, fflate };

/** The results of a fresh copy of the package `name`, after `transform` has written its sources there. */
function resultsAfter(name, transform) {
  const { sources, results } = SUBJECTS[name];
  const dir = path.join(work, name);
  fs.rmSync(dir, { recursive: true, force: true });
  fs.cpSync(path.join(modules, name), dir, { recursive: true });
  transform?.(path.join(modules, name, sources), path.join(dir, sources));
  return results(dir);
}

function expectedOf(name) {
  const conditions = createHash("sha256").update(node(["--version"]).stdout).update(fs.readFileSync(fileURLToPath(import.meta.url)));
  const file = path.join(project, "uncompiled", `${name}-${conditions.digest("hex").slice(0, 10)}.json`);
  if (fs.existsSync(file)) return readJson(file);
  const results = resultsAfter(name, SUBJECTS[name].uncompiled);
  if (!results.some((line) => line.startsWith("ok"))) fail(`${name} passes nothing uncompiled:\n${results.join("\n")}`);
  put(file, JSON.stringify(results));
  return results;
}

const compileWith = (flags) => (from, to) => run(burnish, [from, fs.statSync(from).isDirectory() ? "--out-dir" : "--out", to, ...flags]);

function missingFrom(lines, others) {
  const present = new Set(others);
  return lines.filter((line) => !present.has(line));
}

const names = Object.keys(SUBJECTS).filter((name) => new RegExp(values.only).test(name));
if (names.length === 0) fail(`the packages are ${Object.keys(SUBJECTS).join(", ")}`);
for (const name of names) {
  const expected = expectedOf(name);
  const passes = expected.filter((line) => line.startsWith("ok")).length;
  for (const flags of flagSets) {
    const actual = resultsAfter(name, compileWith([...SUBJECTS[name].flags, ...flags.split(" ")]));
    const [lost, gained] = [missingFrom(expected, actual), missingFrom(actual, expected)];
    for (const line of lost.slice(0, MAX_LISTED)) console.log(`  uncompiled: ${line}`);
    for (const line of gained.slice(0, MAX_LISTED)) console.log(`  compiled:   ${line}`);
    const same = lost.length + gained.length === 0 && actual.length === expected.length;
    console.log(`${name} ${flags}: ${same ? "the same as" : "DIFFERENT from"} uncompiled, where ${passes} results are good`);
    if (!same) process.exitCode = 1;
  }
}
