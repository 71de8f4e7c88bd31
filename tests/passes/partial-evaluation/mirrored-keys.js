// A view of a module gets one getter for each key.
// with: heap-analysis let-to-var
// gone: for (
const api = { parse: 1, print: 2, check: 3 };
const view = {};
for (const key of Object.getOwnPropertyNames(api)) Object.defineProperty(view, key, { get: () => api[key] });
api.print = 4;
console.log(view.parse, view.print, view.check);
