export function f(make) {
  return 2;
}
console.log(f((n) => [n]));
