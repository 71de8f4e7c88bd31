// {}
// Each kind of file says how it is run, and what `import()` gives there.
declare const globalThis: any;
globalThis.loaders = [];
globalThis.finished = (async () => {
  const loads = [() => import("./bare.js"), () => import("./bare-commonjs.cjs"), () => import("./commonjs.cjs"), () => import("./module.mjs")];
  for (const load of loads) console.log(Object.keys(await load()).join());
  for (const load of globalThis.loaders) console.log(Object.keys(await load()).join());
})();
export {};
