// Compiles programs with tsc and with burnish under a grid of compilerOptions, and compares what they print on Node.
//
// A program is a file of crates/core/tests/typescript, or a folder of tests/typescript with a main file. Its first line
// has the options that it needs. The files must also print their .out files under just those options, so that
// `cargo test` holds burnish to tsc's behaviour without needing tsc. `--update` rewrites the .out files.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { fail, filesUnder, installed, put, scratch } from "../lib/cache.mjs";
import { compileFolder, outputName } from "../lib/compilers.mjs";
import { node24 } from "../lib/engines.mjs";

const here = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const { values } = parseArgs({ options: { update: { type: "boolean" }, only: { type: "string" }, keep: { type: "string" } } });
const tsc = path.join(installed(here("../typescript")), "node_modules/typescript/bin/tsc");
const work = values.keep ? path.resolve(values.keep) : scratch();

/** Every combination of these is a row of the grid. `undefined` leaves the option out. */
const CROSSED = {
  target: ["es2017", "es2021", "es2022", "esnext"],
  useDefineForClassFields: [undefined, true, false],
  module: [undefined, "commonjs", "esnext", "nodenext", "preserve"],
};
/** Each row draws one value of each of these. `type` goes to package.json. TypeScript 7 refuses the values left out. */
const DRAWN = {
  type: [undefined, "module"],
  strict: [undefined, true, false],
  strictNullChecks: [undefined, undefined, true, false],
  alwaysStrict: [undefined, true],
  esModuleInterop: [undefined, true],
  isolatedModules: [undefined, true],
  verbatimModuleSyntax: [undefined, undefined, true],
  moduleDetection: [undefined, "auto", "legacy", "force"],
  experimentalDecorators: [undefined, true],
};
/** A program's own values of these hold only for its .out file. */
const FREE = ["target", "useDefineForClassFields", "strict"];
/** Under `--target es2017`, classes compile without static blocks or added fields, whatever the row's `target`. */
const LEVELS = ["-O0", "-O3", "-O0 --target es2017", "-O3 --target es2017"];

function rows() {
  const cross = (all, [option, choices]) => all.flatMap((row) => choices.map((choice) => ({ ...row, [option]: choice })));
  return Object.entries(CROSSED).reduce(cross, [{}]).map((row) => {
    const dice = createHash("sha256").update(JSON.stringify(row)).digest();
    return { ...row, ...Object.fromEntries(Object.entries(DRAWN).map(([option, choices], index) => [option, choices[dice[index] % choices.length]])) };
  });
}

function programs() {
  const [single, several] = [here("../../crates/core/tests/typescript"), here("../../tests/typescript")];
  const all = [
    ...filesUnder(single).filter((file) => !file.endsWith(".out"))
      .map((file) => ({ name: file, main: file, from: path.join(single, file), out: path.join(single, file.replace(/\.tsx?$/, ".out")) })),
    ...filesUnder(several).filter((file) => path.parse(file).name === "main")
      .map((main) => ({ name: path.dirname(main), main, from: path.join(several, path.dirname(main)) })),
  ];
  return all.filter(({ name }) => name.includes(values.only ?? "")).map((program) => {
    const source = fs.readFileSync(program.out ? program.from : path.join(several, program.main), "utf8");
    return { ...program, options: JSON.parse(source.slice("//".length, source.indexOf("\n"))) };
  });
}

const isLowered = ({ target }) => target < "es2022";
const keepsDecorators = ({ target, useDefineForClassFields }) => target === "esnext" && useDefineForClassFields !== false;
const lacksRuntime = ({ moduleDetection }) => moduleDetection === "legacy";

/** The options under which a program is not compared: tsc's output cannot run, or docs/typescript.md lists a difference. */
const LEFT_OUT = {
  // Node has neither decorators nor `accessor`.
  "standard-decorators.ts": keepsDecorators,
  "exported-classes.ts": keepsDecorators,
  "initializer-order.ts": ({ target }) => target === "esnext",
  "experimental-decorators.ts": (options) => keepsDecorators(options) || options.verbatimModuleSyntax,
  // tsc calls a helper, or the JSX runtime, that it has not declared.
  "namespaces.ts": ({ target, verbatimModuleSyntax }) => target === "esnext" || verbatimModuleSyntax,
  jsx: lacksRuntime,
  "jsx-development": lacksRuntime,
  // These read a class while its static fields are being set.
  "statics-assigned.ts": (options) => !isLowered(options),
  "statics-defined.ts": (options) => !isLowered(options),
  "field-names.ts": isLowered,
  formats: ({ module }) => module === "preserve",
};

/** One run for each program and row. Each has a project of its own, since the scripts of a project share their types. */
function plan() {
  const runs = [];
  const add = (program, { type, ...options }, out) => {
    // Node would take CommonJS output in a package of ES modules for one of them.
    if (options.module === "commonjs") type = undefined;
    // Here tsc counts on a bundler to run the file as a module, and leaves nothing in it that says so.
    if (options.module === "preserve" && options.moduleDetection === "force") options.moduleDetection = "auto";
    runs.push({ program, type, options, project: `p${runs.length}`, out });
  };
  for (const program of programs()) {
    if (program.out) add(program, program.options, program.out);
    const needed = Object.fromEntries(Object.entries(program.options).filter(([option]) => !FREE.includes(option)));
    for (const row of rows()) if (!LEFT_OUT[program.name]?.({ ...row, ...needed })) add(program, { ...row, ...needed });
  }
  return runs;
}

function writeProject({ program, type, options, project }) {
  const forTsc = { noCheck: true, lib: ["es2015"], types: [], rootDir: ".", outDir: `../../tsc/${project}` };
  put(path.join(work, "source", project, "tsconfig.json"), JSON.stringify({ compilerOptions: { ...options, ...forTsc } }));
  const runtime = `./${program.name}/runtime.cjs`;
  const manifest = { name: "project", type, exports: { "./jsx-runtime": runtime, "./jsx-dev-runtime": runtime } };
  for (const side of ["source", "tsc", ...LEVELS]) put(path.join(work, side, project, "package.json"), JSON.stringify(manifest));
  fs.cpSync(program.from, path.join(work, "source", project, program.name), { recursive: true });
  const filter = (file) => !/\.[cm]?tsx?$/.test(file);
  fs.cpSync(program.from, path.join(work, "tsc", project, program.name), { recursive: true, filter });
}

/** What each run prints, with the output in the folder `side`. */
function printed(side, runs) {
  const files = runs.map(({ program, project }) => path.join(work, side, project, outputName(program.main)));
  const options = { input: JSON.stringify(files), encoding: "utf8", maxBuffer: Infinity };
  const { status, stdout, stderr } = spawnSync(node24(), ["--no-warnings", here("../lib/record-output.mjs")], options);
  if (status !== 0) fail(`running the output of ${side} failed:\n${stderr}`);
  return JSON.parse(stdout);
}

function difference(expected, actual) {
  const [one, other] = [expected.split("\n"), actual.split("\n")];
  const lines = Array.from({ length: Math.max(one.length, other.length) }, (_, index) => index);
  return lines.filter((index) => one[index] !== other[index]).slice(0, 12).map((index) => `  - ${one[index]}\n  + ${other[index]}`).join("\n");
}

const runs = plan();
runs.forEach(writeProject);
const built = spawnSync(process.execPath, [tsc, "--build", ...runs.map(({ project }) => project)], { cwd: path.join(work, "source"), encoding: "utf8" });
if (built.status !== 0) fail(`tsc failed:\n${built.stdout}${built.stderr}`);
const expected = printed("tsc", runs);

/** The first run to show each difference, and how many do. */
const faults = new Map();
function report({ program, project, type, options }, what, details) {
  const key = `${program.name} ${details}`;
  const { first = `${program.name}, ${what}, in ${project}: ${JSON.stringify({ type, ...options })}\n${details}`, count = 0 } = faults.get(key) ?? {};
  faults.set(key, { first, count: count + 1 });
}

runs.forEach((run, index) => {
  if (/^threw /m.test(expected[index])) report(run, "after tsc", expected[index].match(/^threw .*/m)[0]);
  if (run.out && values.update) fs.writeFileSync(run.out, expected[index]);
  const recorded = run.out && fs.readFileSync(run.out, "utf8");
  if (run.out && recorded !== expected[index]) report(run, "against its .out file", difference(expected[index], recorded));
});
for (const level of LEVELS) {
  compileFolder(level, path.join(work, "source"), path.join(work, level));
  printed(level, runs).forEach((actual, index) => {
    if (actual !== expected[index]) report(runs[index], `at ${level}`, difference(expected[index], actual));
  });
}
if (faults.size > 0) fail([...faults.values()].map(({ first, count }) => `${first}\n  (${count} runs)`).join("\n\n"));
console.log(`${runs.length} pairs of a program and its options print what they do after tsc, at ${LEVELS.join(", ")}`);
