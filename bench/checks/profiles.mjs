// Profiles on Node: the traps pass when instrumented and when compiled with their own profile, processes that end at once
// lose nothing, and V8's coverage gives the counts that instrumenting does.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { put, scratch } from "../lib/cache.mjs";
import { burnish } from "../lib/compilers.mjs";
import { node24 } from "../lib/engines.mjs";

const work = scratch();
const at = (name) => path.join(work, name);
const withEnv = (variables) => ({ env: { ...process.env, ...variables }, cwd: work });

function compile(...words) {
  const { status, stdout, stderr } = spawnSync(burnish, words, { cwd: work, encoding: "utf8" });
  assert.equal(status, 0, stderr);
  return { code: stdout, said: stderr };
}

function traps(flags, variables) {
  const script = fileURLToPath(new URL("../traps.mjs", import.meta.url));
  execFileSync(process.execPath, [script, "--", flags], { env: { ...process.env, BURNISH: burnish, ...variables }, stdio: "inherit" });
}

traps("--profile-generate", { BURNISH_PROFILE: at("traps.json") });
// As if each had run many times, so that some of its code is hot.
put(at("traps.json"), fs.readFileSync(at("traps.json"), "utf8").repeat(100));
traps(`-O3 --tune quickjs --profile-use ${at("traps.json")}`);

const PROGRAM = `// ünï 😀
class Shape { static made = 0; sides = 3; constructor() { Shape.made++; } get name() { return "é"; } ["computed"]() {} }
class Square extends Shape {}
const curried = (a) => (b) => (a + b);
const tools = { async *items() {}, kind(code) {
  switch (code) { case "a": return 1; case "b": return 2; case "c": return 3; default: return curried(1)(2); }
} };
let sum = 0;
for (let i = 0; i < 1000; i++) sum += tools.kind(i % 10 ? "c" : "b") + new Square().name.length;
console.log(sum);
`;

for (const extension of ["cjs", "mjs"]) {
  const [name, instrumented] = [`app.${extension}`, `instrumented.${extension}`];
  put(at(name), `\uFEFF${PROGRAM}`);
  compile(name, "--profile-generate", "--out", instrumented);
  const profile = at(`new-folder/${extension}.json`);
  await Promise.all(Array.from({ length: 8 }, () => promisify(execFile)(node24(), [instrumented], withEnv({ BURNISH_PROFILE: profile }))));
  assert.equal(fs.readFileSync(profile, "utf8").trim().split("\n").map((line) => JSON.parse(line)).length, 8);

  execFileSync(node24(), [name], withEnv({ NODE_V8_COVERAGE: `coverage-${extension}` }));
  for (const given of [profile, `coverage-${extension}`]) {
    const { code, said } = compile(name, "--profile-use", given);
    assert.match(said, /the profile matches \d+ of/);
    assert.match(code, /case "c":[^]*case "b":[^]*case "a":/, `${given} must order the cases by their counts`);
  }
}

execFileSync(node24(), ["instrumented.cjs"], withEnv({ BURNISH_PROFILE: "" }));
assert.ok(fs.existsSync(at("burnish-profile.json")));
console.log("profiles: all checks pass");
