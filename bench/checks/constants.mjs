// The constant evaluator against Node: a grid of awkward literals by every operator and every built-in on
// primitives must give the same results after compiling. The built-ins are those that Node itself lists.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fail, put, scratch } from "../lib/cache.mjs";
import { compileFolder } from "../lib/compilers.mjs";
import { node24 } from "../lib/engines.mjs";

const NUMBERS = `0 -0 1 -1 2 -2 3 10 16 31 32 36 53 -8 100 .5 -.5 2.5 -2.5 .1 1.005 99.995 .49999999999999994 1e-6 1e-7
  5e-324 1023 -1074 55357 128512 2147483647 -2147483648 2147483648 4294967295 4294967297.5 -4294967297
  4503599627370495.5 9007199254740991 9007199254740992 1e21 1.7976931348623157e308 Infinity -Infinity NaN`;
const OTHERS = "undefined null true false 0n 1n -1n 2n -7n 64n 9007199254740993n -18446744073709551616n";
const STRINGS = [
  "", " ", "0", "-0", "1", "1 ", "\ufeff\n2\u2028", "\x851", "\u180e1", "+1.5e3x", ".5", "5.", ".", "1e", "-", "1_0", "0x1F",
  "-0x1", "0x", "0b11", "0o8", "010", "0x20000000000001", "9007199254740993", "1e400", "Infinity", "-Infinityx", "inf", "1n",
  "a", "aXa", "abcabc", "ß", "😀", "\ud83da", "$&", "%", "%2f%41", "%F0%9F%98%80", "%C0%80", "é /?#",
];
const LITERALS = [...`${NUMBERS} ${OTHERS}`.split(/\s+/), ...STRINGS.map((text) => JSON.stringify(text))].map((text) => `(${text})`);
const UNARY = "+ - ! ~ typeof void".split(" ");
const BINARY = "+ - * / % ** << >> >>> & | ^ < <= > >= == != === !== && || ??".split(" ");
const GLOBALS = `Number String Boolean BigInt parseInt parseFloat isNaN isFinite encodeURI encodeURIComponent decodeURI
  decodeURIComponent Object.is Array.isArray`.split(/\s+/);
/** The combinations that a built-in gets for each number of operands. Operators get all of them. */
const SAMPLES = 500;
const SCATTERING_PRIME = 2654435761;

function* combinations(pools, limit = Infinity) {
  const total = pools.reduce((product, pool) => product * pool.length, 1);
  for (let trial = 0; trial < Math.min(total, limit); trial++) {
    let rest = (trial * SCATTERING_PRIME) % total;
    yield pools.map((pool) => {
      const item = pool[rest % pool.length];
      rest = Math.floor(rest / pool.length);
      return item;
    });
  }
}

const valueOf = (literal) => (0, eval)(literal);
const functionsOf = (holder) =>
  Object.getOwnPropertyNames(holder).filter((name) => typeof holder[name] === "function" && !/^(constructor|random)$|locale/i.test(name));
const calls = (pools, spell) => pools.flatMap((operands) => [...combinations(operands, SAMPLES)].map(spell));

/** The expressions to try, by the operator or built-in that they exercise. */
function grid() {
  const groups = new Map();
  for (const op of UNARY) groups.set(`${op} a`, LITERALS.map((a) => `${op} ${a}`));
  for (const op of BINARY) groups.set(`a ${op} b`, [...combinations([LITERALS, LITERALS])].map(([a, b]) => `${a} ${op} ${b}`));
  const statics = ["Math", "Number", "String", "BigInt"].flatMap((holder) => functionsOf(globalThis[holder]).map((name) => `${holder}.${name}`));
  for (const name of [...GLOBALS, ...statics]) groups.set(name, calls([[], [LITERALS], [LITERALS, LITERALS]], (args) => `${name}(${args})`));
  for (const type of [String, Number, Boolean, BigInt]) {
    const receivers = LITERALS.filter((literal) => valueOf(literal)?.constructor === type);
    const pools = [[receivers], [receivers, LITERALS], [receivers, LITERALS, LITERALS]];
    for (const name of functionsOf(type.prototype)) {
      groups.set(`${type.name}.prototype.${name}`, calls(pools, ([receiver, ...args]) => `${receiver}.${name}(${args})`));
    }
  }
  // A BigInt of billions of bits is a legal result that takes the engine seconds to compute.
  const isSlow = (text) => /^BigInt\.as.*\(\("?\d{6}/.test(text);
  return [...groups].map(([name, expressions]) => ({ name, expressions: expressions.filter((text) => !isSlow(text)) }));
}

// Each program exports one function per expression, and the host describes what each gives, and whether it folded.
const HOST = `
  const describe = (value) => typeof value + " " + (Object.is(value, -0) ? "-0" : value?.length > 1e4 ? value.length : String(value));
  const outcome = (f) => { try { return describe(f()); } catch (error) { return error.name; } };
  const isLiteral = (f) => /^\\(\\)\\s*=>\\s*(-?[\\w.+]+(e-\\d+)?|![01]|void 0|-?[01]\\s*\\/\\s*0|"([^"\\\\]|\\\\.)*"|'([^'\\\\]|\\\\.)*'|\\{\\s*\\})$/.test(f);
  const results = process.argv.slice(1).map((file) => require(file).map((f) => [outcome(f), isLiteral(f)]));
  process.stdout.write(JSON.stringify(results));`;

const groups = grid();
const work = scratch();
const filesIn = (folder) => groups.map((_, index) => path.join(work, folder, `${index}.cjs`));
const resultsIn = (folder) => JSON.parse(execFileSync(node24(), ["-e", HOST, ...filesIn(folder)], { maxBuffer: Infinity }));

filesIn("source").forEach((file, index) => put(file, `module.exports = [\n${groups[index].expressions.map((text) => `() => ${text},\n`).join("")}];\n`));
compileFolder("-O3", path.join(work, "source"), path.join(work, "compiled"));
if (!filesIn("compiled").every((file) => fs.existsSync(file))) fail("burnish refused a part of the grid");

const [before, after] = [resultsIn("source"), resultsIn("compiled")];
let [total, folded, wrong] = [0, 0, 0];
groups.forEach(({ expressions }, group) =>
  expressions.forEach((text, index) => {
    const [[expected], [actual, isLiteral]] = [before[group][index], after[group][index]];
    total++;
    if (isLiteral) folded++;
    if (actual === expected) return;
    wrong++;
    console.log(`${text} is ${expected}, but compiles to ${actual}`);
  }),
);
console.log(`${total} expressions over ${groups.length} operators and built-ins: ${folded} folded, ${wrong} wrong`);
if (wrong > 0) process.exitCode = 1;
