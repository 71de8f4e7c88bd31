// A copy of Test262, given as a folder or as an archive.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { cached, fail, filesUnder, run } from "../cache.mjs";

function unpacked(archive) {
  const digest = createHash("sha256").update(fs.readFileSync(archive)).digest("hex");
  return cached(`test262-${digest.slice(0, 10)}`, (dir) => run("tar", ["-xf", archive, "-C", dir]));
}

/** The folder that holds `harness` and `test`. An archive often has one more folder around them. */
export function openSuite(given) {
  if (!fs.existsSync(given)) fail(`there is no copy of Test262 at ${given}`);
  const root = fs.statSync(given).isDirectory() ? path.resolve(given) : unpacked(given);
  const candidates = [root, ...fs.readdirSync(root).map((name) => path.join(root, name))];
  return candidates.find((dir) => fs.existsSync(path.join(dir, "harness/assert.js"))) ?? fail(`${given} is not a copy of Test262`);
}

/** The files of the standard's own tests, relative to `test`. */
export const testsOf = (suite) => filesUnder(path.join(suite, "test")).filter((file) => /^(annexB|built-ins|language)\//.test(file));
