// In the arm, the value would be worked out before the disposal.
export function f(resource, show) {
  var n = 0;
  if (resource) {
    using held = resource;
    n = 1;
  }
  return show(n);
}
f({ [Symbol.dispose]: () => console.log("disposed") }, console.log);
