// Source maps, through real stack traces: compiled programs throw under `node --enable-source-maps`, and each frame
// must be reported at the line and column that is marked in the author's file.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { installed, put, scratch } from "../lib/cache.mjs";
import { burnish } from "../lib/compilers.mjs";
import { node24 } from "../lib/engines.mjs";

const LEVELS = ["-O0", "-O2", "-O3", "-Os"];
const MARK = "/*here*/";
const packages = installed(fileURLToPath(new URL("../packages", import.meta.url)));
const ts = createRequire(path.join(packages, "package.json"))("typescript");
const work = fs.realpathSync(scratch());

// The marks are in the order of the frames. Calls go through `globalThis`, so that no frame can be inlined away.
const PLAIN = `globalThis.check = function check(amount) {
  const limit = 2 * 50;
  if (amount > limit) throw ${MARK}new RangeError("too much");
  return amount;
};
globalThis.Account = class Account {
  constructor(amount) { this.amount = globalThis.${MARK}check(amount); }
};
globalThis.open = (amount) => [${MARK}new globalThis.Account(amount)];
globalThis.${MARK}open(101);
`;
const TYPED = `interface Limits { readonly most: number }\nenum Kind { Debit = 1, Credit }\n${PLAIN.replaceAll("(amount) {", "(amount: number) {")}`;
const UNICODE = `globalThis.text = ["é😀", \`\u2028😀\n\`];\u2029// 😀\r${PLAIN.replace("if (", 'globalThis.note = "😀é"; if (')}`.replaceAll("\n", "\r\n");

/** Lines and columns from 1, counted as the engine counts them. */
const marksOf = (source) =>
  source.split(/\r\n|[\n\r\u2028\u2029]/).flatMap((line, i) => (line.includes(MARK) ? [`${i + 1}:${line.indexOf(MARK) + MARK.length + 1}`] : []));

function framesOf(program) {
  const { stderr } = spawnSync(node24(), ["--enable-source-maps", program], { encoding: "utf8" });
  const frames = [...stderr.matchAll(/^ +at (?:.*? \()?((?:\/|file:).*):(\d+:\d+)\)?$/gm)];
  return frames.map(([, file, place]) => `${file.startsWith("file:") ? fileURLToPath(file) : file}:${place}`);
}

/** `build` turns the file `name`, holding `source`, into a program whose path it returns. */
function check(title, name, source, build) {
  for (const level of LEVELS) {
    test(`${title} at ${level}`, () => {
      const dir = fs.mkdtempSync(path.join(work, "case-"));
      const compile = (...args) => execFileSync(burnish, [level, ...args], { cwd: dir });
      put(path.join(dir, name), source);
      const program = build(compile, (file, text) => put(path.join(dir, file), text));
      assert.deepEqual(framesOf(path.join(dir, program)), marksOf(source).map((place) => `${path.join(dir, name)}:${place}`));
    });
  }
}

/** What tsc makes of TYPED, as if it were `src/app.ts` and went into a folder beside `src`. */
function transpiled() {
  const { outputText, sourceMapText } = ts.transpileModule(TYPED, { fileName: "app.ts", compilerOptions: { target: "es2020", sourceMap: true } });
  return { code: outputText, map: { ...JSON.parse(sourceMapText), sourceRoot: "../src" } };
}

check("a linked map", "src/app.js", PLAIN, (compile) => {
  compile("src/app.js", "--out", "dist/js/app.js", "--out-map", "dist/maps/app.map");
  return "dist/js/app.js";
});

check("an inline map of a module with a hashbang and a licence", "app.mjs", `#!/usr/bin/env node\n/*! one\n two */\n${PLAIN}`, (compile) => {
  compile("app.mjs", "--out", "dist/app.mjs", "--map=inline");
  return "dist/app.mjs";
});

check("wide characters and every line terminator", "app.js", UNICODE, (compile) => {
  compile("app.js", "--out", "out.js", "--map");
  return "out.js";
});

check("TypeScript in a folder with an awkward name", "mes sources/é #1/app 100%.ts", TYPED, (compile) => {
  compile("mes sources", "--out-dir", "l'été", "--map");
  return "l'été/é #1/app 100%.js";
});

check("tsc's map, found by its comment", "src/app.ts", TYPED, (compile, write) => {
  const { code, map } = transpiled();
  write("built/app.js", code);
  write("built/app.js.map", JSON.stringify(map));
  compile("built/app.js", "--out", "dist/deep/app.js", "--map");
  return "dist/deep/app.js";
});

check("an index map, given by a flag", "src/app.ts", TYPED, (compile, write) => {
  const { code, map } = transpiled();
  const banner = "globalThis.banner = 1; ";
  write("bundle.js", `\n${banner}${code}`);
  write("maps/index.map", JSON.stringify({ version: 3, sections: [{ offset: { line: 1, column: banner.length }, map }] }));
  compile("bundle.js", "--source-map", "maps/index.map", "--out", "out.js", "--out-map", "out.js.map");
  return "out.js";
});

check("our own output, compiled again in place", "src/app.js", PLAIN, (compile) => {
  compile("src/app.js", "--out", "dist/app.js", "--map=inline");
  compile("dist/app.js", "--out", "dist/app.js", "--map");
  return "dist/app.js";
});
