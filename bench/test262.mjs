// Test262 as a wrong-code check. A test counts when it passes on Node uncompiled; lib/test262/cases.mjs has the modes.
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { fail, put, scratch } from "./lib/cache.mjs";
import { compileFolder } from "./lib/compilers.mjs";
import { casesOf, MODES } from "./lib/test262/cases.mjs";
import { openSuite, testsOf } from "./lib/test262/suite.mjs";
import { passing } from "./lib/test262/verdicts.mjs";

const MAX_LISTED = 25;

const { values, positionals: compilers } = parseArgs({
  allowPositionals: true,
  options: {
    suite: { type: "string", default: process.env.TEST262 ?? "" }, // a folder or a tar archive
    modes: { type: "string", default: MODES.join() },
    every: { type: "string", default: "1" },
    offset: { type: "string", default: "0" },
    only: { type: "string", default: "" }, // part of a test's path
    keep: { type: "string" }, // a folder for the programs that failed, before and after compiling
  },
});
if (!values.suite || compilers.length === 0) fail("usage: node bench/test262.mjs --suite PATH [--every N] -- FLAGS...");
const modes = values.modes.split(",");
if (!modes.every((mode) => MODES.includes(mode))) fail(`the modes are ${MODES.join()}`);

const suite = openSuite(values.suite);
const work = scratch();
const tests = testsOf(suite).filter((test, i) => test.includes(values.only) && i % values.every === Number(values.offset));
const counts = [];
const totals = compilers.map(() => ({ wrong: 0, refused: 0, accepted: 0 }));

/** Sorts the cases that `compiler` gets wrong by what happened. */
async function failures(compiler, mode, cases, input, output) {
  // Left to detect the goal, the compiler would rightly accept a script that is only wrong for having `import` in it.
  const asScripts = mode === "syntax" && compiler.startsWith("-");
  for (const goal of fs.readdirSync(input)) {
    const flags = asScripts && goal === "scripts" ? `${compiler} --source-type script` : compiler;
    compileFolder(flags, path.join(input, goal), path.join(output, goal));
  }
  const exists = (file) => fs.existsSync(path.join(output, file));
  const compiled = cases.filter(({ files }) => exists(files[0]));
  if (mode === "syntax") return { accepted: compiled };
  // Some tests import a module that must not parse, so a refused import is run as a syntax error.
  const textOf = (file) => (exists(file) ? fs.readFileSync(path.join(output, file), "utf8") : ")");
  const passed = await passing(suite, compiled, textOf, { trustFailures: false });
  const failed = cases.filter((testCase) => !passed.has(testCase));
  return { wrong: failed.filter(({ files }) => files.every(exists)), refused: failed.filter(({ files }) => !files.every(exists)) };
}

function keep(cases, from, name) {
  for (const file of cases.flatMap(({ files }) => files)) {
    if (fs.existsSync(path.join(from, file))) fs.cpSync(path.join(from, file), path.join(values.keep, name, file));
  }
}

for (const mode of modes) {
  const { cases: candidates, texts } = casesOf(suite, tests, mode);
  const baseline = await passing(suite, candidates, (file) => texts.get(file), { trustFailures: true });
  const cases = candidates.filter((candidate) => baseline.has(candidate));
  counts.push(cases.length);
  if (cases.length === 0) continue;
  const input = path.join(work, "in");
  const output = path.join(work, "out");
  for (const file of new Set(cases.flatMap(({ files }) => files))) put(path.join(input, file), texts.get(file));
  for (const [index, compiler] of compilers.entries()) {
    for (const [kind, failed] of Object.entries(await failures(compiler, mode, cases, input, output))) {
      for (const { test } of failed.slice(0, MAX_LISTED)) console.log(`${compiler}: ${kind} ${test} (${mode})`);
      if (values.keep) keep(failed, input, `${mode}/source`);
      if (values.keep) keep(failed, output, `${mode}/${compiler}`);
      totals[index][kind] += failed.length;
      if (failed.length > 0) process.exitCode = 1;
    }
    fs.rmSync(output, { recursive: true });
  }
  fs.rmSync(input, { recursive: true });
}

if (counts.every((count) => count === 0)) fail("no test was run");
const summary = totals.map(({ wrong, refused, accepted }, i) => `${compilers[i]}: ${wrong} wrong, ${refused} refused, ${accepted} errors accepted`);
console.log(`of ${counts.map((count, i) => `${count} ${modes[i]}`).join(", ")} tests, ${summary.join("; ")}`);
