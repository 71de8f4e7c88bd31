export function f(x) {
  return +x + 0;
}
console.log(f(-0));
