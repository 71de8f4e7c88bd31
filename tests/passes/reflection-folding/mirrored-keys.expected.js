const api = { parse: 1, print: 2, check: 3 };
var view = {};
{
  const key = "parse";
  Object.defineProperty(view, key, {
    get: () => api[key]
  });
}
{
  const key = "print";
  Object.defineProperty(view, key, {
    get: () => api[key]
  });
}
{
  const key = "check";
  Object.defineProperty(view, key, {
    get: () => api[key]
  });
}
api.print = 4;
console.log(view.parse, view.print, view.check);
export {};
