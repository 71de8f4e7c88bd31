// The number of trips is not known.
// with: let-to-var
export function f(n) {
  for (let k = 0; k < n; k++) console.log(k);
}
f(1);
f(2);
