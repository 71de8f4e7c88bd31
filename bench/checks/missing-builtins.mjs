// A call of a built-in that the engine lacks must throw after compiling as it did before, whatever the engine of --tune.
// Each call runs in a loop, with its result used and unused, in a realm from which that one built-in is deleted.
import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";
import { fail, put, scratch } from "../lib/cache.mjs";
import { compileFolder } from "../lib/compilers.mjs";

const each = (holder, names, call) => names.split(" ").map((name) => [`${holder}.${name}`, call(name)]);
const CALLS = [
  ...each("Math", "trunc sign fround clz32 cbrt log2", (name) => `Math.${name}(i / 2)`),
  ...each("Math", "imul hypot", (name) => `Math.${name}(i, 16777619)`),
  ...each("Number", "isInteger isFinite isNaN isSafeInteger", (name) => `Number.${name}(i)`),
  ...each("Object", "is assign hasOwn", (name) => `Object.${name}({ a: i }, { b: i })`),
  ...each("Object", "entries values", (name) => `Object.${name}(record).map((it) => it).length`),
  ...each("String.prototype", "startsWith endsWith includes", (name) => `text.${name}("a")`),
  ...each("String.prototype", "codePointAt repeat padStart at", (name) => `text.${name}(i)`),
  ...each("Array.prototype", "find findIndex findLast flatMap", (name) => `list.${name}((it) => it > i)`),
  ...each("Array.prototype", "includes at fill", (name) => `list.${name}(i & 1)`),
  ...each("Array.prototype", "entries keys", (name) => `[...list.${name}()].length`),
  ...each("Array.prototype", "entries keys values", (name) => `(() => { for (const it of list.${name}()) return it; })()`),
  ...each("globalThis", "Map Set WeakMap", (name) => `new ${name}().has(i)`),
  ["Array.prototype.fill", "new Array(3).fill(i)[0]"],
  ["Array.prototype.includes", "[1, 2, 3].includes(i)"],
  ["Array.of", "Array.of(i, i)[0]"],
  ["Array.from", "Array.from(list, (it) => it + i)[0]"],
  ["Array.from", "Array.from(new Set(list).values())[0]"],
  ["Array.from", "Array.from({ length: 3 }, (_, k) => k + i)[0]"],
];

const program = (statement) => `(() => {
  function run(count) {
    const list = [], record = { a: count }, text = "a" + count;
    let last;
    for (let i = 0; i < count; i++) list.push(i);
    for (let i = 0; i < count; i++) ${statement};
    return last;
  }
  globalThis.result = run(+globalThis.count) + run(+globalThis.count + 1);
})();`;

function outcome(missing, code) {
  try {
    vm.runInNewContext(`delete ${missing}; var count = 3; ${code}`);
    return "no error";
  } catch (error) {
    return error.name;
  }
}

const [work, failures] = [scratch(), []];
const trials = CALLS.flatMap(([missing, call]) => [call, `last = ${call}`].map((statement) => ({ missing, statement })));
trials.forEach(({ statement }, index) => put(path.join(work, "in", `${index}.js`), program(statement)));
for (const flags of ["-O2", "-Os", ...["generic", "v8", "jitless", "quickjs", "hermes"].map((engine) => `-O3 --tune ${engine}`)]) {
  const out = path.join(work, flags.replaceAll(" ", ""));
  compileFolder(flags, path.join(work, "in"), out);
  trials.forEach(({ missing, statement }, index) => {
    const [before, after] = [program(statement), fs.readFileSync(path.join(out, `${index}.js`), "utf8")].map((code) => outcome(missing, code));
    if (before === "no error") fail(`${statement} does not need ${missing}`);
    if (before !== after) failures.push(`${flags}: ${statement} gives ${after} without ${missing}, not ${before}`);
  });
}
if (failures.length > 0) fail(failures.join("\n"));
console.log(`${trials.length} calls of missing built-ins throw as they did`);
