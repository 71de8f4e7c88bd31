// A bundler's table of live exports.
// with: let-to-var
// gone: for (
const define = Object.defineProperty;
const publish = (target, all) => { for (const name in all) define(target, name, { get: all[name], enumerable: true }); };
const api = {};
let count = 1;
publish(api, { count: () => count });
count++;
console.log(api.count);
