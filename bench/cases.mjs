// Programs that the compiler once got wrong, in ways that take more than one file or a look at the output's text to show.
// Each folder has main.EXT, and expected.txt with what it must print. It may also hold other sources; before.cjs, which
// runs first and is never compiled; and case.json, with more "flags" or with the "engine" "hermes".
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { fail, filesUnder, put, scratch } from "./lib/cache.mjs";
import { burnish, lowerToEs5, outputName } from "./lib/compilers.mjs";
import { hermesV1, legacyHermes, node24 } from "./lib/engines.mjs";

const LEVELS = ["-O0", "-O1", "-O2", "-O3", "-Os"];
const TUNINGS = ["generic", "v8", "jitless", "quickjs", "hermes"];
const COMPILE_LIMIT_MS = 20_000;
const RUN_LIMIT_MS = 10_000;
const HERMES_CONSOLE = 'globalThis.console = { log: function () { print(Array.prototype.map.call(arguments, String).join(" ")); } };';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    dir: { type: "string", default: fileURLToPath(new URL("../tests/cases", import.meta.url)) },
    only: { type: "string", default: "" }, // a regular expression over names
  },
});
const flagSets = positionals.length > 0 ? positionals : LEVELS.flatMap((level) => TUNINGS.map((tune) => `${level} --tune ${tune}`));
const work = scratch();

const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");
const sizeOf = (dir, files) => files.reduce((sum, file) => sum + fs.statSync(path.join(dir, file)).size, 0);
const errorIn = (stderr) => (/^(?:Uncaught )?\w*Error\b.*|\berror\b.*/m.exec(stderr)?.[0] ?? stderr.split("\n")[0]).slice(0, 160);

function readCase(name) {
  const dir = path.resolve(values.dir, name);
  const files = filesUnder(dir);
  const sources = files.filter((file) => /(?<!\.d)\.[cm]?[jt]sx?$/.test(file) && file !== "before.cjs");
  const main = sources.find((file) => /^main\.\w+$/.test(file)) ?? fail(`${name} has no main file`);
  const { flags = [], engine = "node" } = files.includes("case.json") ? JSON.parse(read(dir, "case.json")) : {};
  if (!["node", "hermes"].includes(engine)) fail(`${name} names the unknown engine ${engine}`);
  const mustLower = engine === "hermes" && !process.env.HERMES && spawnSync(legacyHermes(), ["-dump-bytecode", path.join(dir, main)]).status !== 0;
  if (mustLower) console.log(`${name}: Hermes 0.12 lacks its syntax, so its output is lowered to ES5. Set HERMES to run it as it is`);
  return { name, dir, files, sources, main, flags, engine, mustLower };
}

/** Compiles a case into `out`, and says what went wrong, if anything did. */
function compile({ dir, files, sources, flags }, flagSet, out) {
  for (const file of files.filter((file) => !sources.includes(file))) put(path.join(out, file), read(dir, file));
  const words = [...sources, "--out-dir", out, ...flagSet.split(" "), ...flags];
  const { error, status, signal, stderr } = spawnSync(burnish, words, { cwd: dir, encoding: "utf8", timeout: COMPILE_LIMIT_MS, killSignal: "SIGKILL" });
  if (error?.code === "ETIMEDOUT") return `not compiled in ${COMPILE_LIMIT_MS / 1000} seconds`;
  if (error) fail(`cannot run burnish (${error.code}): build it with cargo build --release, or set BURNISH`);
  if (status !== 0) return `not compiled: ${signal ?? errorIn(stderr)}`;
  const [before, after] = [sizeOf(dir, sources), sizeOf(out, sources.map(outputName))];
  return after > 50 * before + 10_240 ? `grows from ${before} to ${after} bytes` : undefined;
}

function commandFor({ files, main, engine, mustLower }, out) {
  const before = files.filter((file) => file === "before.cjs");
  if (engine === "node") return [node24(), ...before.flatMap((file) => ["--require", `./${file}`]), outputName(main)];
  const code = [...before, outputName(main)].map((file) => read(out, file)).join("\n");
  put(path.join(out, "on-hermes.js"), `${HERMES_CONSOLE}\n${mustLower ? lowerToEs5(code) : code}`);
  return [process.env.HERMES ? hermesV1() : legacyHermes(), "-O", "-w", "on-hermes.js"];
}

/** Runs the case that is in `out`, and says what went wrong, if anything did. */
function run(testCase, out) {
  const [program, ...words] = commandFor(testCase, out);
  const { error, status, signal, stdout, stderr } = spawnSync(program, words, { cwd: out, encoding: "utf8", timeout: RUN_LIMIT_MS });
  if (error) return `cannot run ${program} to its end (${error.code})`;
  if (status !== 0) return `exit ${status ?? signal}: ${errorIn(stderr)}`;
  return stdout === read(testCase.dir, "expected.txt") ? undefined : `prints ${JSON.stringify(stdout.slice(0, 160))}`;
}

const verdicts = new Map();

/** Flags often agree on the code for a case, and starting an engine is most of the cost. */
function runOnce(testCase, out) {
  const key = JSON.stringify([testCase.name, ...testCase.sources.map((file) => read(out, outputName(file)))]);
  if (!verdicts.has(key)) verdicts.set(key, run(testCase, out));
  return verdicts.get(key);
}

const folders = fs.readdirSync(values.dir, { withFileTypes: true }).filter((entry) => entry.isDirectory());
const cases = folders.map(({ name }) => name).filter((name) => new RegExp(values.only).test(name)).map(readCase);
if (cases.length === 0) fail(`nothing to run for: ${values.only}`);

let failures = 0;
for (const [index, flagSet] of flagSets.entries()) {
  for (const testCase of cases) {
    const out = path.join(work, `${index}`, testCase.name);
    const fault = compile(testCase, flagSet, out) ?? runOnce(testCase, out);
    if (fault === undefined) continue;
    failures++;
    console.log(`${flagSet}: fails ${testCase.name} (${fault})`);
  }
}
console.log(`cases: ${failures} of ${cases.length * flagSets.length} runs fail`);
if (failures > 0) process.exitCode = 1;
