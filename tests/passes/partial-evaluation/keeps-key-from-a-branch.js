// One key may or may not have come.
// with: heap-analysis let-to-var
const api = { parse: 1 };
if (console.log("start") === undefined) api.print = 2;
const view = {};
for (const key of Object.keys(api)) Object.defineProperty(view, key, { get: () => api[key] });
console.log(view.parse, view.print);
