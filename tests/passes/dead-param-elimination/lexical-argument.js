// An argument that reads an initialized constant goes.
// gone: , extra)
function first(a, b) {
  return a;
}
export function f(x) {
  const extra = [x];
  return first(x, extra);
}
console.log(f(1));
