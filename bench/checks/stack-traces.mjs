// The applications take samples of their own stacks, before and after compiling. The map's scopes must restore each
// sample's frames, and under --keep-frames the mappings alone must.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { filesUnder, put, scratch } from "../lib/cache.mjs";
import { burnish } from "../lib/compilers.mjs";
import { node24 } from "../lib/engines.mjs";
import { framesIn, stackRestorer } from "../lib/stacks.mjs";
import { bundledWorkloads } from "../lib/workloads.mjs";

const work = scratch();
const apps = path.join(bundledWorkloads(), "apps");

// Each place is sampled on its 1st, 10th, 100th call and so on.
put(path.join(work, "sampler.cjs"), `
  const [calls, stacks] = [[], []];
  Error.stackTraceLimit = Infinity;
  globalThis.WORKLOAD_ROUNDS = 0.05;
  globalThis.sample = (place) => {
    calls[place] = (calls[place] ?? 0) + 1;
    if (Number.isInteger(Math.log10(calls[place]))) stacks.push(new Error().stack);
  };
  process.on("exit", () => require("node:fs").writeFileSync(process.argv[1] + ".json", JSON.stringify(stacks)));`);

/** Adds a call of `sample` to the start of each function's body. */
function withSamples(source) {
  const starts = [];
  (function visit(node) {
    if (ts.isBlock(node) && ts.isFunctionLike(node.parent)) starts.push(node.getStart() + 1);
    ts.forEachChild(node, visit);
  })(ts.createSourceFile("app.js", source, ts.ScriptTarget.Latest, true));
  return starts.sort((a, b) => b - a).reduce((text, start, place) => {
    const isDirective = /^\s*["']/.test(text.slice(start, start + 40));
    return isDirective ? text : `${text.slice(0, start)} sample(${place});${text.slice(start)}`;
  }, source);
}

function stacksOf(file) {
  execFileSync(node24(), ["--require", path.join(work, "sampler.cjs"), file]);
  return JSON.parse(fs.readFileSync(`${file}.json`, "utf8")).map((stack) => framesIn(stack, path.basename(file)));
}

const programs = filesUnder(apps).map((name) => {
  const file = path.join(work, name);
  // A function that takes samples is no longer pure.
  put(file, withSamples(fs.readFileSync(path.join(apps, name), "utf8").replaceAll("@__PURE__", "")));
  return { file, expected: stacksOf(file) };
});
const count = (stacks) => stacks.reduce((sum, frames) => sum + frames.length, 0);
const lines = (frames) => frames.map(({ line }) => line).join(" ");

// A loop that stands for recursion has no frame for each trip, so no map can restore those.
for (const flags of ["-O2", "-O3 --tune quickjs --disable tail-recursion", "-Os", "-O2 --keep-frames", "-O3 --tune hermes --keep-frames"]) {
  test(flags, (t) => {
    const keepsFrames = flags.includes("--keep-frames");
    let [samples, all, kept] = [0, 0, 0];
    const wrong = [];
    for (const { file, expected } of programs) {
      const out = path.join(work, "out.js");
      execFileSync(burnish, [file, "--out", out, "--map", ...flags.split(" ")]);
      const [stacks, restore] = [stacksOf(out), stackRestorer(fs.readFileSync(`${out}.map`, "utf8"), { readsScopes: !keepsFrames })];
      assert.equal(stacks.length, expected.length);
      for (const [index, frames] of stacks.entries()) {
        const [found, wanted] = [lines(restore(frames)), lines(expected[index])];
        if (found !== wanted) wrong.push(`${path.basename(file)}: lines ${found}, and not ${wanted}`);
      }
      [samples, all, kept] = [samples + stacks.length, all + count(expected), kept + count(stacks)];
    }
    t.diagnostic(`${samples} stacks with ${all} frames, of which the compiled code has ${kept}; ${wrong.length} stacks differ`);
    assert.deepEqual([...new Set(wrong)].slice(0, 20), []);
    assert.equal(kept === all, keepsFrames);
  });
}
