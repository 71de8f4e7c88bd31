// Turns Test262 files into programs, in four modes:
//   wrapped  a script test and its harness in one function, so that every binding is local and open to optimization
//   script   the same at the top level, where names are shared with other scripts
//   module   a module test and the modules that it imports; the harness runs first, uncompiled
//   syntax   a test that must not parse, and that the compiler must therefore refuse
import fs from "node:fs";
import path from "node:path";

export const MODES = ["wrapped", "script", "module", "syntax"];

// What the contract leaves out (a function's source text, the call stack), and what needs a fuller host.
const OUTSIDE = /_FIXTURE\.js\n|\/Function\/prototype\/toString\/|nativeFunctionMatcher|\$262(?!\.(evalScript|global))|features:.*\bcaller\b/;
const NEEDS_TOP_LEVEL = /_FIXTURE|\$262|\bimport\s*[(.]/;
const SPECIFIER = /["'](\.\.?\/[^"'\n]+\.js)["']/g;

function metadata(source) {
  const text = /\/\*---([^]*?)---\*\//.exec(source)?.[1] ?? "";
  const list = (key) => new RegExp(`^${key}:\\s*\\[(.*)\\]`, "m").exec(text)?.[1].split(",").map((item) => item.trim()) ?? [];
  const negative = /^negative:[^]*/m.exec(text)?.[0] ?? "";
  return { flags: list("flags"), includes: list("includes"), phase: /phase: (\w+)/.exec(negative)?.[1], error: /type: (\w+)/.exec(negative)?.[1] };
}

function belongsIn(mode, source, { flags, phase }) {
  if (phase === "parse") return mode === "syntax";
  if (flags.includes("module")) return mode === "module";
  return mode === "script" || (mode === "wrapped" && !phase && !flags.includes("raw") && !NEEDS_TOP_LEVEL.test(source));
}

/** The file that holds the module `test`. Its extension tells every compiler the goal. */
export const moduleFile = (test) => `modules/${test.replace(/\.js$/, ".mjs")}`;

/**
 * The cases of one mode, and the text of each file that they name. The first of a case's `files` is the one to run,
 * and the others are modules that it may import.
 */
export function casesOf(suite, tests, mode) {
  const texts = new Map();
  const harnessTexts = new Map();
  const read = (...parts) => fs.readFileSync(path.join(suite, ...parts), "utf8");
  const harnessText = (name) => harnessTexts.get(name) ?? harnessTexts.set(name, read("harness", name)).get(name);

  function addImports(importer, source, files) {
    for (const [, specifier] of source.matchAll(SPECIFIER)) {
      const imported = path.join(path.dirname(importer), specifier);
      if (files.includes(moduleFile(imported)) || !fs.existsSync(path.join(suite, "test", imported))) continue;
      files.push(moduleFile(imported));
      texts.set(moduleFile(imported), read("test", imported));
      addImports(imported, texts.get(moduleFile(imported)), files);
    }
  }

  function caseOf(test) {
    const source = read("test", test);
    const meta = metadata(source);
    if (!belongsIn(mode, source, meta) || OUTSIDE.test(`${test}\n${source}`)) return [];
    const isModule = meta.flags.includes("module");
    const harness = mode === "syntax" || meta.flags.includes("raw") ? [] : ["sta.js", "assert.js", ...meta.includes];
    const strict = meta.flags.includes("onlyStrict") ? ['"use strict";'] : [];
    const text = isModule ? source : [...strict, ...harness.map(harnessText), source].join("\n");
    const files = [isModule ? moduleFile(test) : `scripts/${test}`];
    texts.set(files[0], mode === "wrapped" ? `(function () {\n${text}\n})();\n` : text);
    if (mode !== "syntax") addImports(test, source, files);
    const loadsModules = isModule || /\bimport\s*[(.]/.test(source);
    const { phase, error } = meta;
    return [{ test, files, harness: isModule ? harness : [], isAsync: meta.flags.includes("async"), loadsModules, phase, error }];
  }

  const cases = tests.filter((test) => test.endsWith(".js")).flatMap(caseOf);
  return { cases, texts };
}
