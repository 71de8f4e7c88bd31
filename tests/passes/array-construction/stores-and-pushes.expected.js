export function f(a, b) {
  const row = [0, a, b];
  return row;
}
console.log(f(1, 2));
