export function f(x) {
  return [x * 1, x | 0, +x, x + "", !!x].map((value) => typeof value);
}
console.log(f("1.5"), f(2));
