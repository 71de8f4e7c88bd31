// A helper that only asks whether a property is there is answered, so the getter is defined on an untouched object.
// with: inlining dead-code-elimination propagation let-to-var
// gone: hasOwnProperty
const has = (object, key) => Object.prototype.hasOwnProperty.call(object, key);
function define(target, getters) {
  for (var key in getters) {
    if (has(getters, key) && !has(target, key)) Object.defineProperty(target, key, { get: getters[key] });
  }
}
const shapes = {};
define(shapes, { side: () => 2 });
console.log(shapes.side);
