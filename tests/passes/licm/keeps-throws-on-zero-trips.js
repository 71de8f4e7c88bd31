// The division would throw, although the loop never runs.
// with: let-to-var
export function f(n, zero) {
  const d = zero ? 0n : 1n;
  while (n--) console.log(5n / d);
  return "done";
}
console.log(f(0, true));
