export function f(resource, size) {
  var n = size;
  if (resource) {
    using held = resource;
    n = 64;
  }
  console.log(n * 2);
}
f({
  [Symbol.dispose]: () => console.log("disposed")
}, 1);
