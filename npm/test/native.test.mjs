// The package's command, as WebAssembly, against the native one. `make test-npm` also gives it the native command's own tests.
import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { filesUnder } from "../../bench/lib/cache.mjs";
import { burnish } from "../../bench/lib/compilers.mjs";
import { bundledWorkloads } from "../../bench/lib/workloads.mjs";
import { COMMAND, node, project } from "./support.mjs";

process.env.BURNISH_BACKEND = "wasm";

/** Runs both commands, each with `out` standing for a folder of its own, and compares all that they write. */
async function compare(cwd, words) {
  const [ours, theirs] = await Promise.all([COMMAND, burnish].map(async (command) => {
    const out = fs.mkdtempSync(path.join(cwd, "out-"));
    await promisify(execFile)(command, words.map((word) => word.replace(/^out\b/, out)), { cwd });
    return out;
  }));
  assert.deepEqual(filesUnder(ours), filesUnder(theirs));
  const differing = filesUnder(ours).filter((file) => !fs.readFileSync(path.join(ours, file)).equals(fs.readFileSync(path.join(theirs, file))));
  assert.deepEqual(differing, []);
  return filesUnder(ours);
}

for (const flags of ["-O2 --map", "-O3 --tune quickjs", "-Os"]) {
  test(`the libraries and applications compile to the same bytes at ${flags}`, async () => {
    const sets = ["libraries", "apps"].map((set) => path.join(bundledWorkloads(), set));
    const files = await compare(project(), [...sets, "--out-dir", "out", ...flags.split(" ")]);
    assert.ok(files.length >= 20);
  });
}

test("odd names give the same URLs, remarks and report", async () => {
  const names = ["a b.js", "100%.js", "é 😀.js", "[id]/~^|.js", "a#b?c.js", "c:.js", "back\\slash.js", "%41.js"];
  const dir = project({ files: Object.fromEntries(names.map((name) => [`src/${name}`, "for (;;) report(1 + 2);"])) });
  const files = await compare(dir, ["src", "--out-dir", "out", "--map", "--report", "out/report.html", "--out-remarks", "out/remarks.txt"]);
  assert.equal(files.length, 2 * names.length + 2);
});

test("the flags are the same", () => {
  for (const words of [["--version"], ["--list-passes"], ["--completions", "zsh"], ["--tune", "v9"]]) {
    const [ours, theirs] = [COMMAND, burnish].map((command) => spawnSync(command, words, { encoding: "utf8" }));
    assert.deepEqual([ours.status, ours.output], [theirs.status, theirs.output]);
  }
});

test("large and deep input goes through pipes", () => {
  const long = `report("${"x".repeat(1 << 22)}");\n`;
  const input = `${long}x = ${"(".repeat(20_000)}1${")".repeat(20_000)};`;
  assert.ok(node([COMMAND], { input }) === `${long}x = 1;\n`);
});
