// Random graphs of modules in the form that Metro gives them, with cycles, throws and every kind of export. Each logs all that
// it sees, so two runs print the same only if every module ran at the same moment and saw the same exports.

const NAMES = ["a", "b", "c", "default"];

const HELPERS = [
  `function interop(e) { return e && e.__esModule ? e : { default: e }; }
   module.exports = interop, module.exports.__esModule = true, module.exports["default"] = module.exports;`,
  `function all(e, t) { if (!t && e && e.__esModule) return e; var n = { default: e }; for (var k in e) if (k !== "default") n[k] = e[k]; return n; }
   module.exports = all, module.exports.__esModule = true, module.exports["default"] = module.exports;`,
];

/** Defines the globals that the modules use. */
export const SETUP = `
var lines = [], hooks = [], depth = 0;
function show(value) { return typeof value === "function" ? "function " + value.name : value && typeof value === "object" ? "object" : String(value); }
function log(label, value) { lines.push(label + " " + show(value)); }
function caught(label, error) { log(label, error instanceof TypeError || error instanceof ReferenceError ? error.name : error.message); }
function attempt(label, run) { if (depth < 4) { depth++; try { log(label, run()); } catch (error) { caught(label, error); } depth--; } }
function runHooks() { hooks.slice(0, 12).forEach(function (hook, index) { attempt("hook " + index, hook); }); }
`;

const HANDLER = 'globalThis.ErrorUtils = { reportFatalError: function (error) { caught("fatal", error); } };';

/** The polyfills, the definitions and the calls of `__r` of one bundle. */
export function randomBundle(seed) {
  let state = seed * 7919 + 13;
  const below = (limit) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
  const pick = (choices) => choices[below(choices.length)];
  const count = 3 + below(6);
  // Some graphs have no odd module, so that their exports dissolve.
  const [oddness, backEdges] = [pick([0, 0, 4, 15]), pick([0, 10, 40])];
  let labels = 0;

  function source(id) {
    const label = () => `"${id}.${labels++}"`;
    const target = () => (below(100) < backEdges || id === count - 1 ? below(count) : id + 1 + below(count - id - 1));
    const load = () => `require(map[${target()}])`;
    const [variables, exported, opening, body] = [["early"], [], [], []];
    const namespace = () => (below(2) ? load() : pick(variables.length > 1 ? variables.slice(1) : [load()]));
    const read = () => `${namespace()}.${pick(NAMES)}`;
    const use = () => pick([
      read, read, read,
      () => `(0, ${read()})(${below(9)})`,
      () => `${read()}(${below(9)})`,
      () => `new (${read()})(${below(9)}).twice()`,
      () => `${namespace()}.space.${pick(NAMES)}`,
      () => `(log(${label()}, ${read()}), ${read()})`,
      () => `(depth > 1 && ${read()}, ${read()})`,
      () => `(${load()}, early)`,
      () => `exports.${pick(NAMES)}`,
    ])();
    const define = (name, value) => `Object.defineProperty(exports, "${name}", { enumerable: true, get: function () { return ${value}; } });`;
    const declare = (name) => opening.push(`exports.${name} = undefined;`);

    const definitions = [
      (name) => { declare(name); body.push(`var v_${name} = exports.${name} = ${below(50)};`); },
      (name) => { declare(name); body.push(`exports.${name} = ${use()};`); },
      (name) => body.push(`exports.${name} = (n) => n + ${below(9)};`),
      (name) => { opening.push(`exports.${name} = f_${name};`); body.push(`function f_${name}(n) { attempt(${label()}, () => ${use()}); return n + early; }`); },
      (name) => { opening.push(`exports.${name} = f_${name};`); body.push(`var k_${name} = ${below(9)}; function f_${name}(n) { return n * k_${name}++; }`); },
      (name) => { declare(name); body.push(`class C_${name} { constructor(n) { this.n = n; } twice() { return this.n * 2; } } exports.${name} = C_${name};`); },
      (name) => { declare(name); body.push(`exports.${name} = 0; hooks.push(() => exports.${name} = exports.${name} + 1);`); },
      (name) => { opening.push(define(name, `g_${name}`)); body.push(`${pick(["var", "let"])} g_${name} = ${below(50)};`); },
      (name) => (below(4) ? opening : body).push(define(name, `require(map[${id + 1 + below(count - id)}]).${pick(NAMES)}`)),
    ];
    const star = () => {
      const [variable, from] = [below(2) && `s${labels++}`, `require(map[${id + 1 + below(count - id)}])`];
      const subject = variable || from;
      return `${variable ? `var ${variable} = ${from};` : ""} Object.keys(${subject}).forEach(function (key) {
        if (key === "default" || key === "__esModule") return;
        if (Object.prototype.hasOwnProperty.call(names, key)) return;
        if (key in exports && exports[key] === ${subject}[key]) return;
        Object.defineProperty(exports, key, { enumerable: true, get: function () { return ${subject}[key]; } });
      });`;
    };
    const importing = () => {
      const [name, value] = [`m${variables.length}`, pick([load, load, () => `require(map[${count + 1 + below(2)}]).default(${load()})`])()];
      variables.push(name);
      return `var ${name} = ${value};`;
    };
    const steps = [
      importing, importing, importing,
      () => `${load()};`,
      () => `log(${label()}, "runs");`,
      () => `log(${label()}, ${read()});`,
      () => `attempt(${label()}, () => ${use()});`,
      () => `try { log(${label()}, ${use()}); } catch (error) { caught(${label()}, error); attempt(${label()}, () => ${use()}); }`,
      () => `hooks.push(function () { ${below(2) ? `var local = ${load()}; log(${label()}, local.${pick(NAMES)});` : ""} return ${use()}; });`,
      () => (below(3) ? `hooks.push(() => ${use()});` : "runHooks();"),
      () => (below(3) ? "" : `if (lines.length % 2) throw new Error(${label()});`),
    ];
    const oddities = [
      () => `log(${label()}, Object.keys(${namespace()} || {}).join());`,
      () => `attempt(${label()}, () => ${namespace()}.${pick(NAMES)} = "patched");`,
      () => `module.exports = ${pick([load(), "{ a: 1 }", "0", "function (n) { return n; }"])};`,
      () => `hooks.push(() => { module.exports = { b: ${below(9)} }; });`,
      () => `exports.self = function () { return this.a; }; hooks.push(() => ${namespace()}.self());`,
      () => `hooks.push(() => importDefault(map[${target()}]), () => importAll(map[${target()}]).a);`,
      () => `hooks.push(() => eval("require(map[${target()}]).a"));`,
      () => `attempt(${label()}, () => ${namespace()}.hasOwnProperty("a"));`,
      () => `attempt(${label()}, () => delete exports.a);`,
      () => "if (lines.length % 2) return;",
      () => `require(map[${count + 1}]).default = (value) => ({ default: "replaced" });`,
      () => HANDLER,
    ];

    const isPure = id > 0 && below(3) === 0;
    const addSteps = () => {
      for (let left = isPure ? 0 : below(3) + (id === 0 ? 2 : 0); left > 0; left--) body.push(pick(below(100) < oddness ? oddities : steps)());
    };
    if (below(8)) opening.push('Object.defineProperty(exports, "__esModule", { value: true });');
    body.push(`var early = ${below(9)};`);
    for (const name of NAMES.filter(() => below(4))) {
      addSteps();
      pick(definitions)(name);
      exported.push(name);
    }
    if (below(4) === 0) {
      declare("space");
      exported.push("space");
      body.push(`exports.space = ${load()};`);
    }
    if (below(3) === 0) body.push(star());
    addSteps();
    if (id === 0) body.push(...Array.from({ length: 6 }, () => `hooks.unshift(() => ${use()});`));
    const names = `var names = { ${exported.map((name) => `${name}: true`).join(", ")} };`;
    return [below(3) ? "" : '"use strict";', names, ...opening, ...body].join("\n  ");
  }

  // The module after the last is where chains of re-exports end.
  const sources = [...Array.from({ length: count }, (_, id) => source(id)), "exports.a = 1; exports.c = function c(n) { return -n; };", ...HELPERS];
  const definitions = sources.map((code, id) => {
    const used = new Set([...code.matchAll(/map\[(\d+)\]/g)].map((match) => Number(match[1])));
    const list = sources.map((_, other) => (used.has(other) ? other : "null"));
    return `__d(function (global, require, importDefault, importAll, module, exports, map) {\n  ${code}\n}, ${id}, [${list.join()}]);`;
  });
  return [below(2) ? HANDLER : "", ...definitions, 'try { __r(0); } catch (error) { caught("entry", error); }', "runHooks(); runHooks();"].join("\n");
}
