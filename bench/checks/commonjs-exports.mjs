// Node finds the named exports of a CommonJS file by matching tokens. Its lexer must find the same ones after compiling.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { filesUnder, installed, put, scratch } from "../lib/cache.mjs";
import { compileFolder } from "../lib/compilers.mjs";

const MAX_LISTED = 10;
const PACKAGES = ["@babel/types/lib", "ajv/dist"];

const copyLoop = (body) => `var other = 1; var _m = require("m");\nObject.keys(_m).forEach(function (key) { ${body} });`;
const define = (descriptor) => `var m = require("m"), local = 1; Object.defineProperty(exports, "a", ${descriptor});`;
const CASES = {
  assignments: `exports.a = 1; module.exports.b = 2; exports["c-d"] = 3; exports["e"] = exports.f = void 0;`,
  comparison: `if (typeof exports.a === "function" || exports.b == null) f();`,
  unreachable: `if (false) exports.a = 1; function unused() { exports.b = 2; } return; exports.c = 3;`,
  hint: `0 && (module.exports = { a, b });`,
  literal: `const a = 1, c = "text"; function e() {} module.exports = { a, b: c, "d d": e, f: true, g: undefined, h: null, i: a + 1, j: a };`,
  "literal-call": `const one = () => 1; module.exports = { a: one(), b: one };`,
  "literal-function": `module.exports = { a: function () {}, b: 1 };`,
  "literal-arrow": `module.exports = { a: x => x, b: 1 };`,
  "literal-parenthesized-arrow": `module.exports = { a: (x) => x, b: 1 };`,
  "literal-spread": `const rest = { z: 1 }, a = 1; module.exports = { ...rest, ...require("m"), a };`,
  reexport: `if (process.env.FAST) module.exports = require("fast"); else module.exports = require("slow");`,
  "reexport-negated": `if (!process.env.FAST) { module.exports = require("slow"); } else { module.exports = require("fast"); }`,
  "reexport-choice": `!process.env.FAST ? module.exports = require("slow") : module.exports = require("fast");`,
  "reexport-or-literal": `if (!process.env.FAST) { module.exports = { a, b }; } else { module.exports = require("fast"); }`,
  "reexport-or-method": `if (!process.env.FAST) { module.exports = { a, init() {}, b }; } else { module.exports = require("fast"); }`,
  "reexport-or-getter": `if (!process.env.FAST) { module.exports = { get a() {} }; } else { module.exports = require("fast"); }`,
  "reexport-spread": `if (!process.env.FAST) { module.exports = { ...require("slow"), a }; } else { module.exports = { ...require("fast") }; }`,
  "reexport-cancelled": `if (!process.env.FAST) { module.exports = require("slow"); } else { module.exports = { a, b }; }`,
  "reexport-in-function": `if (process.env.FAST) module.exports = require("fast"); else slow(); function slow() { module.exports = require("slow"); }`,
  "reexport-hidden": `(function () { var m = module, name = "m"; m.exports = require(name); })();`,
  "reexport-in-parentheses": `module.exports = (require("m"));`,
  "reexport-of-template": "module.exports = require(`m`);",
  "literal-in-parentheses": `module.exports = ({ a, b });`,
  "literal-value-in-parentheses": `module.exports = { a, b: (c), d };`,
  "literal-computed": `module.exports = { a, ["b"]: c, d };`,
  "literal-commas-first": `module.exports = { a: a\n  , b: b\n  , c: c };`,
  folded: `exports["a" + "b"] = 1; module["exports"].c = 2; module["exp" + "orts"] = { d }; (exports).e = 3; (exports.f) = 4; exports[\`g\`] = 5;`,
  propagated: `(function () { var to = exports, key = "b"; to.a = 1; exports[key] = 2; Object.defineProperty(exports, key + 1, { value: 1 }); })();`,
  inlined: `(function () { function put(to, key) { to[key] = 1; } put(exports, "a"); })(); (function (m) { m.exports = { b }; })(module);`,
  destructured: `[exports.a, exports.b] = [1, 2]; ({ c: exports.c } = { c: 3 });`,
  "comparison-turned": `if (exports.a !== 1) f(); else g(); if (null == exports.b) f(); f(!(typeof exports.c != "x"), 1 + exports.d === 2);`,
  "getter-optimized": `exports.a = 1; ${define(`{ enumerable: true, get: function () { var from = m; return from.a; } }`)}`,
  value: define(`{ value: true }`),
  "enumerable-value": define(`{ enumerable: true, value: local }`),
  getter: define(`{ enumerable: true, get: function () { return m.a; } }`),
  "getter-of-constant": define(`{ enumerable: true, get: function get() { return local; } }`),
  "getter-method": define(`{ get() { return m["a-b"]; } }`),
  "withheld-getter": `exports.a = exports.b = 1; ${define(`{ get() { return m.load(); } }`)}`,
  "quoted-enumerable": define(`{ "enumerable": true, get: function () { return m.a; } }`),
  "quoted-value": `exports.a = 1; ${define(`{ "value": 1 }`)}`,
  "trailing-comma": define(`{ enumerable: true, get: function () { return m.a; } },`),
  "getter-in-parentheses": define(`{ enumerable: true, get: function () { return (m.a); } }`),
  "getter-of-new-target": define(`{ get: function () { return new.target; } }`),
  escapes: String.raw`exports.\u0061 = 1; \u0065xports.b = 2; Object.define\u0050roperty(exports, "c", { value: 1 });
    module.exports = { d, e: \u0066, g }; f(function () { exports.h\u0069 = 3; module.exports = { j, \u006b, l }; });`,
  "wide-spaces": `f();\u2003exports.a = 1; exports.b\ufeff= 2; exports.c\u00a0= 3; module.exports = { d,\u2003e };`,
  "star-with-spaces": `__exportStar(\n  require("m"),\n  exports); __export (require("n")); if (a) __export( require("o"));`,
  "index-keys": `module.exports = { a, "200": b, c };`,
  "number-keys": `module.exports = { a, 200: b, c };`,
  "quoted-method": `module.exports = { a, "b"() {}, c };`,
  "spread-store": `f(...(exports.a = [1]), ... exports.b = [2]);`,
  "spread-in-parentheses": `module.exports = { a, ...(m), b };`,
  "spread-with-space": `module.exports = { a, ... require("m"), b };`,
  "require-with-comma": `module.exports = require(\n  "m",\n); __exportStar(require("n",), exports);`,
  "cancelled-by-comparison": `module.exports = require("m"); if (typeof module.exports === "function") f();`,
  umd: `(function (factory) { factory(exports); })(function (exports) { exports.a = 1; });`,
  wrappers: `[function (module, exports) { exports.a = 1; module.exports.b = 2; }].forEach(run);`,
  modules: `load({ "a.js"(exports, module) { Object.defineProperty(exports, "__esModule", { value: true }); exports.a = 1;
    module.exports.b = 2; module.exports = { c, d: e, f: (x) => x, g }; module.exports = { h: x => x, i }; module.exports = { j: k(), l }; } });`,
  "modules-by-key": `load({ "a.js"(exports) { exports["a"] = 1; exports["b-c"] = 2; exports[("d")] = 3; f(...exports.e = [1]);
    Object.defineProperty(exports, "g", { enumerable: true, get: function () { return m.g; } });
    Object.defineProperty(exports, "h", { enumerable: true, get: function () { return m.h(); } }); } });`,
  "modules-cancelling": `module.exports = require("m"); load({ "a.js"(exports, module) { module.exports = { a }; } });`,
  star: `var __exportStar = function (from, to) { Object.assign(to, from); }; __exportStar(require("m"), exports);`,
  "star-library": `const tslib = require("tslib"); tslib.__exportStar(require("m"), exports); tslib.__exportStar(require("n"), exports);`,
  "star-in-statements": `var tslib = require("tslib"); if (a) tslib.__exportStar(require("m"), exports); else __export(require("n"));
    b && __exportStar(require("o"), exports); var all = c ? __exportStar(require("p"), exports) : 0; while (d()) e = __export(require("q"));`,
  "star-in-brackets": `var tslib = require("tslib"); { tslib.__exportStar(require("m"), exports); } (__export(require("n")));
    if (a) { throw b; } else { __exportStar(require("o"), exports); } (() => { __exportStar(require("p"), exports); })();`,
  "star-old": `function __export(m) { Object.assign(exports, m); } __export(require("m"));`,
  "loop-assigning": copyLoop(`if (key === "default" || key === "__esModule") return; exports[key] = _m[key];`),
  "loop-guarded": copyLoop(`if (key !== "default" && !exports.hasOwnProperty(key)) exports[key] = _m[key];`),
  "loop-defining": copyLoop(`if (key === "default" || key === "__esModule") return;
    if (Object.prototype.hasOwnProperty.call(other, key)) return;
    if (key in exports && exports[key] === _m[key]) return;
    Object.defineProperty(exports, key, { enumerable: true, get: function () { return _m[key]; } });`),
  "loop-wildcard": `function _interopRequireWildcard(m) { return m; } var _m = _interopRequireWildcard(require("m"));
    Object.keys(_m).forEach(function (key) { if (key !== "default") exports[key] = _m[key]; });`,
};

const { positionals } = parseArgs({ allowPositionals: true });
const flagSets = positionals.length > 0 ? positionals : ["-O0", "-O1", "-O2", "-O3", "-Os"];
const project = installed(fileURLToPath(new URL("../commonjs", import.meta.url)));
const lexer = createRequire(path.join(project, "package.json"))("cjs-module-lexer");
const work = scratch();
const sources = path.join(work, "sources");

// A file can be given to us as a script or as CommonJS, and Node may load it either way.
for (const [name, code] of Object.entries(CASES)) {
  for (const extension of ["js", "cjs"]) put(path.join(sources, `${name}.${extension}`), code);
}
for (const name of PACKAGES) {
  const dir = path.join(project, "node_modules", name);
  for (const file of filesUnder(dir).filter((file) => file.endsWith(".js"))) {
    put(path.join(sources, name, file.replace(/js$/, "cjs")), fs.readFileSync(path.join(dir, file)));
  }
}

function found(file) {
  if (!fs.existsSync(file)) return "no output";
  const { exports, reexports } = lexer.parse(fs.readFileSync(file, "utf8"));
  return JSON.stringify({ exports: exports.sort(), reexports: reexports.sort() });
}

const expected = filesUnder(sources).map((file) => ({ file, before: found(path.join(sources, file)) }));
for (const [index, flags] of flagSets.entries()) {
  const compiled = path.join(work, `compiled-${index}`);
  compileFolder(flags, sources, compiled);
  const changed = expected
    .map(({ file, before }) => ({ file, before, after: found(path.join(compiled, file)) }))
    .filter(({ before, after }) => before !== after);
  for (const { file, before, after } of changed.slice(0, MAX_LISTED)) console.log(`  ${file}\n    was ${before}\n    is  ${after}`);
  console.log(`${flags}: Node finds the same exports in ${expected.length - changed.length} of ${expected.length} files`);
  if (changed.length > 0) process.exitCode = 1;
}
