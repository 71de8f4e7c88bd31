var api_1, t;
const define = Object.defineProperty;
var publish = (target, all) => {
  for (var name in all) {
    define(target, name, { get: all[name], enumerable: true });
  }
};
var api = {};
let count = 1;
api_1 = api, t = Object.defineProperty(api_1, "count", {
  get: { count: () => count }.count,
  enumerable: true
}), void 0;
count++;
console.log(api.count);
export {};
