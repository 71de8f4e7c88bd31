// The file replaces the iteration of arrays.
Array.prototype[Symbol.iterator] = function* () {
  yield "patched";
};
export function f(a) {
  [a] = [1];
  return a;
}
console.log(f());
