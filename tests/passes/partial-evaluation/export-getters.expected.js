var made;
const define = Object.defineProperty;
var publish = (target, all) => {
  {
    {
      var name = "count";
      {
        define(target, name, { get: (void 0, made), enumerable: true });
      }
    }
  }
};
var api = {};
let count = 1;
publish(api, { count: (void 0, made = { count: () => count }.count) });
count++;
console.log(api.count);
export {};
