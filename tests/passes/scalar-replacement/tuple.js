// The items of an array become variables.
// with: let-to-var
// gone: pair[
export function f(a, b) {
  const pair = a < b ? [a, b] : [b, a];
  return pair[1] - pair[0];
}
console.log(f(5, 2));
