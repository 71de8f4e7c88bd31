console.log("bare-commonjs.cts", typeof exports === "object" && exports.__esModule, typeof require, (function (this: unknown) { return typeof this; })());
(globalThis as any).loaders.push(() => import("./plain.cjs"), () => import("./plain" + ".cjs"));
