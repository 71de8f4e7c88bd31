export function f(a, rest) {
  [a, ...rest] = [1, 2, 3];
  console.log(a, rest);
}
f();
