const define = Object.defineProperty;
var publish = (target, all) => {
  for (var name in all) {
    define(target, name, { get: all[name], enumerable: true });
  }
};
var api = {};
let count = 1;
publish(api, {
  count: () => count
});
count++;
console.log(api.count);
export {};
