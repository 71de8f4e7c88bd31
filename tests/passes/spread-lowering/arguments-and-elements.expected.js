export function f(x, y) {
  console.log(x, y, [0, y, x]);
}
f(1, 2);
