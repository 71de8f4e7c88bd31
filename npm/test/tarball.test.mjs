// The portable package alone, installed into an empty folder, as on a platform that has no native one.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { before, test } from "node:test";
import { put, scratch } from "../../bench/lib/cache.mjs";
import { here, node } from "./support.mjs";

const cwd = scratch();
const run = (command, ...words) => execFileSync(command, words, { cwd, encoding: "utf8" });
const PLUGINS = ["esbuild", "metro", "rollup", "vite", "webpack"];

before(() => {
  const tarball = run("npm", "pack", "--silent", here("..")).trim();
  put(path.join(cwd, "package.json"), "{}");
  run("npm", "install", "--silent", "--prefer-offline", "--no-audit", "--no-fund", tarball);
  run("npm", "ci", "--silent", "--prefer-offline", "--no-audit", "--no-fund");
});

test("it has Cargo's version, a licence, a readme and no install script", () => {
  const [, version] = /^version = "(.*)"/m.exec(fs.readFileSync(here("../../Cargo.toml"), "utf8"));
  const manifest = JSON.parse(fs.readFileSync(path.join(cwd, "node_modules/burnish/package.json"), "utf8"));
  assert.deepEqual([manifest.version, manifest.scripts], [version, undefined]);
  assert.equal(node(["-p", 'require("burnish").version'], { cwd }), `${version}\n`);
  assert.equal(node(["-p", 'require("burnish").backend'], { cwd }), "wasm\n");
  assert.equal(run("npx", "--no", "--", "burnish", "--version"), `burnish ${version}\n`);
  assert.deepEqual(fs.readdirSync(path.join(cwd, "node_modules/burnish")).sort(), ["LICENSE", "README.md", "dist", "package.json"]);
});

test("the command compiles the example, which runs", () => {
  fs.copyFileSync(here("../../examples/shipping.ts"), path.join(cwd, "shipping.ts"));
  run("npx", "--no", "--", "burnish", "shipping.ts", "-O3", "--out", "shipping.mjs");
  assert.equal(node(["-e", 'import("./shipping.mjs").then(({ total }) => console.log(total([{ grams: 2500, speed: 1 }])))'], { cwd }), "2400\n");
});

test("ES modules and CommonJS get the API and every plug-in, with no bundler installed", () => {
  const use = (load) => `(async () => {
    const { compile, compileAsync } = ${load("burnish", "")};
    console.log(compile("f(1 + 2)").code + (await compileAsync("g(3 + 4)")).code, ${PLUGINS.map((name) => `typeof ${load(`burnish/${name}`, ".default")}`)});
  })()`;
  const expected = `f(3);\ng(7);\n${" function".repeat(PLUGINS.length)}\n`;
  assert.equal(node(["-e", use((name) => `require("${name}")`)], { cwd }), expected);
  assert.equal(node(["--input-type=module", "-e", use((name, part) => `(await import("${name}"))${part}`)], { cwd }), expected);
});

test("the types fit each bundler's own", () => {
  for (const name of ["@types", "esbuild", "metro-config", "rolldown", "rollup", "vite", "webpack"]) {
    fs.symlinkSync(here(`../../node_modules/${name}`), path.join(cwd, "node_modules", name));
  }
  put(path.join(cwd, "use.mts"), `
    import { type Result, compile } from "burnish";
    ${PLUGINS.map((name) => `import ${name} from "burnish/${name}";`).join("\n")}
    const result: Result = compile("", { level: "O3", tune: "hermes" });
    // @ts-expect-error
    compile("", { tune: "v9" });
    // @ts-expect-error
    vite({ sourceMap: true });
    const plugins: [import("esbuild").Plugin, import("rollup").Plugin, import("rollup").OutputPlugin, import("rolldown").Plugin, import("vite").Plugin] =
      [esbuild(), rollup(), rollup(), rollup(), vite({ profileUse: ["a"] })];
    const config: import("webpack").Configuration = { plugins: [webpack()] };
    const wrap = (config: import("metro-config").ConfigT): import("metro-config").ConfigT => metro(config, { level: "O3" });`);
  assert.equal(node([here("../../node_modules/typescript/bin/tsc"), "--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "use.mts"], { cwd }), "");
});
