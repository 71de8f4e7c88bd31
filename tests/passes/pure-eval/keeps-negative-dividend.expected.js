export function f(n) {
  return Math.floor((n | 0) / 3);
}
console.log(f(-1));
