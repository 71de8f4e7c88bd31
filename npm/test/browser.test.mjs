import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { build } from "vite";
import { compile } from "../dist/index.js";
import { here, open, project } from "./support.mjs";

const EXAMPLE = fs.readFileSync(here("../../examples/shipping.ts"), "utf8");
const OPTIONS = { fileName: "shipping.ts", level: "O3", sourceMap: true, remarks: true };
const HEAD = '<!doctype html><link rel="icon" href="data:,">';

test("a page imports the package as it is, and survives errors", async (t) => {
  const dir = project({ files: { "index.html": HEAD } });
  fs.cpSync(here("../dist"), path.join(dir, "dist"), { recursive: true });
  // A custom section of 2 MiB takes the module past the size that a page may instantiate synchronously.
  fs.appendFileSync(path.join(dir, "dist/burnish.wasm"), Buffer.concat([Buffer.of(0, 0x80, 0x80, 0x80, 1), Buffer.alloc(1 << 21)]));
  const page = await open(t, dir);
  const seen = await page.evaluate(async ([example, options]) => {
    const { compile, compileAsync, CompileError } = await import("/dist/browser.js");
    const failures = ["f(;", `${"(".repeat(20_000)}1${")".repeat(20_000)}`].map((code) => {
      try {
        return compile(code);
      } catch (error) {
        return [error instanceof CompileError, error.column ?? error.message];
      }
    });
    return { failures, results: [compile(example, options), await compileAsync(example, options)] };
  }, [EXAMPLE, OPTIONS]);
  assert.deepEqual(seen.failures, [[true, 3], [true, "cannot compile input.js: the code is nested too deeply for this thread's stack"]]);
  assert.deepEqual(seen.results, [compile(EXAMPLE, OPTIONS), compile(EXAMPLE, OPTIONS)]);
});

test("a bundler finds the browser's entry and its module", async (t) => {
  const script = 'import { compile } from "burnish"; document.body.append(compile("f(1 + 2)").code);';
  const root = project({ files: { "index.html": `${HEAD}<body><script type="module">${script}</script>` } });
  await build({ root, configFile: false, logLevel: "warn" });
  const page = await open(t, path.join(root, "dist"));
  await page.waitForFunction(() => document.body.innerText);
  assert.equal(await page.innerText("body"), "f(3);");
});
