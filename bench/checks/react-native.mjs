// The React Native app boots and computes the same on Node with the Metro plug-in as without. It needs `make npm`.
import fs from "node:fs";
import path from "node:path";
import { fail } from "../lib/cache.mjs";
import { bundle, runOnNode } from "../lib/react-native.mjs";

const [plain, linked] = [bundle("plain"), bundle("linked", { level: "O3" })];
for (const script of ["boot.js", "headless.bundle"]) {
  const [before, after] = [plain, linked].map((dir) => runOnNode(path.join(dir, script)));
  if (after !== before) fail(`wrong code: ${script} prints\n${after}\nand not\n${before}`);
  const marks = [plain, linked].map((dir) => fs.readFileSync(path.join(dir, script), "utf8").split('"__esModule"').length);
  if (marks[1] * 2 > marks[0]) fail(`in ${script}, ${marks[1]} of ${marks[0]} modules keep their exports objects`);
}
console.log("the React Native app behaves the same when linked");
