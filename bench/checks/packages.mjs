// Other people's tests. Each package is compiled together with its own tests, which must then give the results that
// they give uncompiled; and the TypeScript compiler, compiled, must emit what it did before. Under `--assume whole-program`,
// --check-assumptions must report just the breaches that are listed here, and those names are kept.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { buildSync } from "esbuild";
import { fail, filesUnder, installed, put, run, scratch } from "../lib/cache.mjs";
import { burnish } from "../lib/compilers.mjs";
import { node24 } from "../lib/engines.mjs";

const MAX_LISTED = 10;

const { values, positionals } = parseArgs({ allowPositionals: true, options: { only: { type: "string", default: "" } } });
const underPromise = ["--check-assumptions", "-O3", "-Os"].map((flags) => `${flags} --assume whole-program`);
const flagSets = positionals.length > 0 ? positionals : ["-O3", "-Os", ...underPromise];
const project = installed(fileURLToPath(new URL("../packages", import.meta.url)));
const modules = path.join(project, "node_modules");
const work = scratch();
fs.symlinkSync(modules, path.join(work, "node_modules"));

// Every test file loads the same modules again, in a worker of its own.
const env = { ...process.env, CI: "true", NODE_COMPILE_CACHE: path.join(work, "bytecode") };
/** For each method, a breach that the latest run of tests reported. */
const reported = new Map();

function node(args, cwd) {
  const result = spawnSync(node24(), args, { cwd, encoding: "utf8", maxBuffer: Infinity, env });
  for (const [message, method] of result.stderr.matchAll(/burnish: .* breach of whole-program: `(.+?)`.*/g)) reported.set(method, message);
  return result;
}

const readJson = (file) => JSON.parse(fs.readFileSync(file, "utf8"));

// Each subject has `sources`, the path in its package that is compiled, and `results`, which runs the copy of the
// package in a folder and returns one line for each outcome. A line that starts with "ok" is a success. `prepare`, if there
// is one, first makes the sources in that folder.

const testsIn = (dir) => filesUnder(path.join(dir, "test")).filter((file) => file.endsWith(".js")).map((file) => `test/${file}`);
const tapeResults = ({ stdout, status }) => [...stdout.split("\n").filter((line) => /^(not )?ok /.test(line)), `exit ${status}`];

const tapeSubject = {
  sources: ".",
  flags: ["--source-type", "commonjs"],
  results: (dir) => tapeResults(node([path.join(modules, "tape/bin/tape"), ...testsIn(dir)], dir)),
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
    node([path.join(modules, "vitest/vitest.mjs"), "run", "--root", dir, "--config", config, "--disableConsoleIntercept", "--reporter=json", `--outputFile=${report}`], dir);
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

/** This hashes a gigabyte, which takes minutes with --check-assumptions. */
const TOO_SLOW_TO_CHECK = path.join(work, "sha.js/test/test.js");

/** The same tests in one script with the package, tape and all that they load, so that a promise covers all of it. */
const tapeBundle = {
  sources: "test/bundle.js",
  flags: tapeSubject.flags,
  prepare(dir) {
    const contents = testsIn(dir).filter((file) => path.join(dir, file) !== TOO_SLOW_TO_CHECK).map((file) => `require("./${file}");`).join("\n");
    buildSync({ stdin: { contents, resolveDir: dir }, outfile: path.join(dir, this.sources), bundle: true, platform: "node", logLevel: "error" });
  },
  results: (dir) => tapeResults(node(["test/bundle.js"], dir)),
};

const TAPE_PACKAGES = ["qs", "fast-uri", "sha.js", "deep-equal"];
const subjectsWith = (tape) => ({ ...Object.fromEntries(TAPE_PACKAGES.map((name) => [name, tape])), zod, typescript, fflate });
const [SUBJECTS, WHOLE_SUBJECTS] = [tapeSubject, tapeBundle].map(subjectsWith);

/** tape goes through a test with `for`-`in`, and replaces each method by a bound one. That breaks the promise of `whole-program`. */
const TAPE_METHODS = Object.keys(createRequire(path.join(project, "package.json"))("tape/lib/test").prototype);
const TESTED_WITH_TAPE = ["qs", "fast-uri", "sha.js", "deep-equal"];

/** The results of a fresh copy of the package `name`, after `transform` has rewritten its sources there. */
function resultsAfter(name, subject, transform) {
  const [dir, original] = [name, `${name}-original`].map((folder) => path.join(work, folder));
  for (const folder of [dir, original]) fs.rmSync(folder, { recursive: true, force: true });
  fs.cpSync(path.join(modules, name), dir, { recursive: true });
  subject.prepare?.(dir);
  if (subject.prepare) fs.cpSync(dir, original, { recursive: true });
  transform?.(path.join(subject.prepare ? original : path.join(modules, name), subject.sources), path.join(dir, subject.sources));
  reported.clear();
  return subject.results(dir);
}

function expectedOf(name, subject) {
  const conditions = createHash("sha256").update(node(["--version"]).stdout).update(fs.readFileSync(fileURLToPath(import.meta.url))).update(subject.sources);
  const file = path.join(project, "uncompiled", `${name}-${conditions.digest("hex").slice(0, 10)}.json`);
  if (fs.existsSync(file)) return readJson(file);
  const results = resultsAfter(name, subject, subject.uncompiled);
  if (!results.some((line) => line.startsWith("ok"))) fail(`${name} passes nothing uncompiled:\n${results.join("\n")}`);
  put(file, JSON.stringify(results));
  return results;
}

const compileWith = (flags) => (from, to) => run(burnish, [from, fs.statSync(from).isDirectory() ? "--out-dir" : "--out", to, ...flags]);

function missingFrom(lines, others) {
  const present = new Set(others);
  return lines.filter((line) => !present.has(line));
}

/** Compiled with `flags`, the package must give its uncompiled results, and report breaches only for `allowed` methods. Gives those that it reports. */
function compare(name, subject, flags, allowed = []) {
  const expected = expectedOf(name, subject);
  const actual = resultsAfter(name, subject, compileWith([...subject.flags, ...flags.split(" ")]));
  const [lost, gained] = [missingFrom(expected, actual), missingFrom(actual, expected)];
  for (const line of lost.slice(0, MAX_LISTED)) console.log(`  uncompiled: ${line}`);
  for (const line of gained.slice(0, MAX_LISTED)) console.log(`  compiled:   ${line}`);
  const same = lost.length + gained.length === 0 && actual.length === expected.length;
  const passes = expected.filter((line) => line.startsWith("ok")).length;
  console.log(`${name} ${flags}: ${same ? "the same as" : "DIFFERENT from"} uncompiled, where ${passes} results are good`);

  const unexpected = missingFrom([...reported.keys()], allowed);
  if (reported.size > 0) console.log(`  it reports breaches for ${[...reported.keys()].join(", ")}`);
  for (const method of unexpected) console.log(`  UNEXPECTED: ${reported.get(method)}`);
  if (!same || unexpected.length > 0) process.exitCode = 1;
  return [...reported.keys()];
}

const breaches = new Map();

/** As a user would: --check-assumptions finds tape's breaches. With their names kept, it must report none, and no level may change a result. */
function compareUnderPromise(name, flags) {
  const subject = WHOLE_SUBJECTS[name];
  if (!TESTED_WITH_TAPE.includes(name)) return compare(name, subject, flags);
  if (!breaches.has(name)) breaches.set(name, compare(name, subject, "--check-assumptions --assume whole-program", TAPE_METHODS));
  if (breaches.get(name).length === 0) fail(`no breach of tape's is reported for ${name}`);
  compare(name, subject, `${flags} --keep-names ${breaches.get(name)}`);
}

const names = Object.keys(SUBJECTS).filter((name) => new RegExp(values.only).test(name));
if (names.length === 0) fail(`the packages are ${Object.keys(SUBJECTS).join(", ")}`);
for (const name of names) {
  for (const flags of flagSets) {
    if (flags.includes("whole-program")) compareUnderPromise(name, flags);
    else compare(name, SUBJECTS[name], flags);
  }
}
