export function f(x) {
  return !!x;
}
console.log(f(""), f("a"));
