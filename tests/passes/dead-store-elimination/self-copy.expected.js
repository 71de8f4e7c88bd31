export function f(x) {
  x;
  return x;
}
console.log(f(1));
