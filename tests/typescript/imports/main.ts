// {}
import first, { counter, bump, Kind, Inlined, type Shape } from "./library.js";
import * as library from "./library.js";
import * as barrel from "./barrel.js";
import { unused } from "./unused.js";
import { type OnlyType } from "./types.js";
import plain, * as whole from "./plain.cjs";
import "./effect.js";
bump();
console.log(first(), counter, library.counter, barrel.counter, barrel.renamed, Kind[Kind.B], Inlined.A);
// Without `isolatedModules`, tsc leaves out the object of a `const enum`.
console.log([library, barrel, barrel.all].map((it) => Object.keys(it).filter((key) => key !== "Inlined")).join(" "));
console.log(plain.named, whole.named, Object.keys(whole).join(), typeof this);
