// A variable stands for a parameter only if no later argument stores to it.
// gone: pair(n, n++)
function pair(first, second) {
  return [first, second];
}
export function f(n) {
  return [pair(n, n++), pair(n++, n), (n = pair(n, n))].join(" ");
}
console.log(f(1));
