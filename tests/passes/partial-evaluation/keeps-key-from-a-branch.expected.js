const api = { parse: 1 };
if (console.log("start") === void 0) {
  api.print = 2;
}
var view = {};
for (const key of Object.keys(api)) {
  Object.defineProperty(view, key, {
    get: () => api[key]
  });
}
console.log(view.parse, view.print);
export {};
