// { "target": "es2022", "module": "commonjs" }
function require(name: string): any { return { __esModule: true, one: 1, two: 2, default: name, starred: 3 }; }
console.log(Object.keys(exports).join());
import { one } from "a";
export { late, second as alias, lateFunction };
export const first = 1, { pattern } = { pattern: 2 };
export function early() {}
export * from "b";
export class Third {}
const second = 2;
export { one };
export default function main() {}
export { two, default as theirs } from "a";
export enum Kind { A }
export * as all from "a";
export namespace Space { export const a = 1; }
export function merged() {}
export namespace merged { export const a = 1; }
export import required = require("a");
export let unset: number;
export import path = Space.a;
let late = 3;
function lateFunction() {}
function changed() {}
export { changed, early as again };
// @ts-ignore
changed = 4;
late++;
console.log(Object.keys(exports).join(), exports.changed, exports.late, exports.merged.a);
