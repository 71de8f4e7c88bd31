export function f(x) {
  void 0;
  return x;
}
console.log(f(1));
