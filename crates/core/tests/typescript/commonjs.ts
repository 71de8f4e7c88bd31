// { "target": "es2022", "module": "commonjs" }
function require(name: string): any {
  console.log("require", name);
  if (name === "plain") return Object.assign(function plain() {}, { part: "part" });
  const made = { __esModule: true, default: "default", live: 1, own: "theirs", extra: "extra", bump() { made.live++; return this; } };
  return made;
}
console.log(typeof exports.hoisted, Object.keys(exports).includes("counter"), exports.__esModule);
import first, { live, bump } from "es";
import plain from "plain";
import * as whole from "plain";
import type { Type } from "types";
import { Unused } from "unused";
import "effect";
import old = require("plain");
console.log(first, bump(), live, { live }.live, plain.name, whole.part, whole.default.name, old.name);
export let counter = 0, { a, b = 2 } = { a: 1 };
export const own = "ours", arrow = () => {};
export function hoisted() { counter++; changing++; }
export class Thing {}
export enum Kind { A }
export namespace Space { export const value = 1; }
let changing = 0;
const fixed = 1;
for (var index = 0; index < 2; index++);
export { index, changing, fixed as renamed, live, whole };
export * from "star";
export * as all from "es";
export { extra as passed, default as theirs } from "es";
export default class {}
hoisted();
bump();
console.log(Object.keys(exports).join());
console.log(exports.counter, exports.changing, exports.live, exports.own, exports.b, exports.arrow.name, exports.Kind.A, exports.theirs);
import("plain").then((loaded) => console.log(loaded.part));
console.log("end");
