// The body ends in a `return`, but a `continue` starts another trip.
export function f(i) {
  for (;; i++) {
    if (i < 3) continue;
    return i;
  }
}
console.log(f(0));
