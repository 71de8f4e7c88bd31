// What the plug-ins tell a team: the line after a build, remarks, the report, and stack traces.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { filesUnder, put } from "../../bench/lib/cache.mjs";
import { framesIn, stackRestorer } from "../../bench/lib/stacks.mjs";
import { bundlers } from "./bundlers.mjs";
import { node, open, project } from "./support.mjs";

const FILES = {
  "package.json": "{}",
  "node_modules/tally/package.json": '{ "main": "index.js" }',
  "node_modules/tally/index.js": "export function tally(rows) {\n  let sum = 0;\n  for (let i = 0; i < 300; i++) sum += rows.weight;\n  return sum;\n}\n",
  "src/limits.js": 'export const check = (amount) => {\n  return amount > 100 ? fail(amount) : amount;\n};\nconst fail = (amount) => globalThis.raise(amount);\n',
  "src/main.js": `import { tally } from "tally";
import { check } from "./limits.js";

function price(order) {
  return check(order.amount) * 2;
}

globalThis.total = function total(orders, rates) {
  let sum = 0;
  for (let i = 0; i < orders.length; i++) {
    sum += price(orders[i]);
    sum += rates.tax;
  }
  return sum;
};
globalThis.raise = Function("return new Error().stack");
globalThis.tally = tally;
globalThis.later = () => import("./lazy.js");
globalThis.total(Array(5000).fill({ amount: 1 }), { tax: globalThis.tally({ weight: 1 }) });
globalThis.raise = Function("console.log(new Error().stack)");
globalThis.total([{ amount: 101 }], {});
`,
  "src/lazy.js": "export const answer = 6 * 7;\n",
};
const STACK = ["fail limits.js:4", "check limits.js:2", "price main.js:5", "total main.js:11", "undefined main.js:21"];
/** By default a plug-in would not inline `price`, which makes a call of its own. */
const INLINING = { keepSize: false };
const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");

for (const [name, { type, build }] of Object.entries(bundlers).filter(([name]) => !name.startsWith("metro"))) {
  describe(name, () => {
    const dir = project({ files: FILES });
    const at = (file) => path.join(dir, file);
    const settings = name === "vite" ? { ssr: false, modulePreload: false, lib: { entry: "src/main.js", formats: ["es"] } } : undefined;
    const built = async (out, options) => (await build(dir, at(out), options, settings)).join("\n");
    const run = (out, env) => {
      put(at(`${out}/package.json`), JSON.stringify({ type }));
      return node([at(`${out}/main.js`)], { env: { ...process.env, ...env } });
    };
    const stackOf = (out, options) => stackRestorer(read(at(out), "main.js.map"), options)(framesIn(run(out), "main.js"))
      .map(({ name, source, line }) => ({ name, place: `${path.basename(source ?? "")}:${line}` })).slice(0, STACK.length);

    test("one line says what was compiled, what was skipped and why, the sizes and the time", async () => {
      const line = /compiled 2 (chunk|file)s at O2 in \d+\.\d\d s, [\d.]+ k?B to [\d.]+ k?B \([-+][\d.]+%(, before minifying)?\); skipped none(; ran as WebAssembly, since .*)?$/gm;
      assert.equal((await built("all", INLINING)).match(line)?.length, 1);
      assert.match(await built("some", { include: /main/, level: "O3" }), /compiled 1 (chunk|file) at O3 .*; skipped 1 not included/);
      assert.match(await built("none", { include: /main/, exclude: /main/ }), /compiled no (chunk|file)s; skipped (1 excluded, 1 not included|1 not included, 1 excluded)/);
    });

    test("an unknown option is answered with the plug-in's own", async () => {
      await assert.rejects(built("none", { sourceMap: true }), ({ message }) => /no option `sourceMap`; it takes .*include.*profileUse/.test(message) && !message.includes("fileName"));
      await assert.rejects(built("none", { include: "main" }), /`include` must be a RegExp/);
      await assert.rejects(built("none", { report: "a", remarks: "./a" }), /must name different files/);
    });

    test("remarks are at the original lines, and asking for them leaves the code and its map as they were", async () => {
      assert.match(await built("logged", { ...INLINING, remarks: true }), /^src\/main\.js:5:\d+: applied: inlined `\w+\(…\)` \[inlining\]$/m);
      assert.match(await built("filed", { ...INLINING, remarks: at("notes/remarks.txt") }), /; wrote .*remarks\.txt/);
      assert.match(read(at("notes/remarks.txt")), /^src\/main\.js:11:\d+: applied: inlined/m);
      const text = (out) => filesUnder(at(out)).filter((file) => file.endsWith(".js")).map((file) => read(at(out), file).replace(/[\w-]{8,20}\.js|\s|;/g, "").replace(/"\w{20}"/, "")).sort();
      assert.deepEqual(text("filed"), text("all"));
      assert.deepEqual(stackOf("filed"), stackOf("all"));
    });

    test("a profile leads to a report on the user's own files", async (t) => {
      await built("counting", { profileGenerate: true });
      run("counting", { BURNISH_PROFILE: at("profile.json") });
      await built("tuned", { level: "O3", profileUse: at("profile.json"), report: at("report/index.html") });
      const page = await open(t, at("report"));
      assert.match(await page.innerText("#totals"), /Your code: 9\d% of the work\s+\d+% of its hot code was optimized[^]*Dependencies: \d% of the work/);
      assert.match(await page.innerText("#changes"), /5\.0k\s+src\/main\.js:12\s+not hoisted: \w+\.tax may run a getter\s+If its value is the same/);
      assert.match(await page.innerText("#dependency-changes"), /node_modules\/tally\/index\.js:3/);
      await page.getByRole("link", { name: "src/main.js:12" }).click();
      assert.equal(await page.innerText(":target code"), "    sum += rates.tax;");
    });

    test("the map's scopes restore the frames that inlining removed", async () => {
      await built("scoped", { ...INLINING, scopes: true });
      assert.ok(framesIn(run("scoped"), "main.js").length < framesIn(await built("kept", { ...INLINING, keepFrames: true }).then(() => run("kept")), "main.js").length);
      assert.deepEqual(stackOf("scoped").map(({ name, place }) => `${name} ${place}`), STACK);
    });

    test("keepFrames needs no scopes", async () => {
      await built("kept", { keepFrames: true, level: "O3" });
      assert.deepEqual(stackOf("kept", { readsScopes: false }).map(({ place }) => place), STACK.map((frame) => frame.split(" ")[1]));
    });
  });
}

test("with an inline map the report has the original files, and with none it says why it has not", async () => {
  const dir = project({ files: FILES });
  const [out, report] = [path.join(dir, "out"), path.join(dir, "report.html")];
  await bundlers.rolldown.build(dir, out, { level: "O3", report }, { output: { sourcemap: "inline" } });
  assert.match(read(report), /src\/main\.js:12/);
  assert.match(read(out, "main.js"), /^(?![^]*__BURNISH)[^]*sourceMappingURL=data:/);
  assert.match((await bundlers.rolldown.build(dir, out, { level: "O3", report }, { output: { sourcemap: false } })).join(), /makes no source maps/);
  assert.match(read(report), />main\.js:\d+/);
});
