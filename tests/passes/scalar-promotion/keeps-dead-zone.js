// The loop never runs while the variable is in its dead zone.
// with: let-to-var
export function f(count) {
  const n = count | 0;
  for (let i = 0; i < n; i++) seed = i;
}
f(0);
let seed = 1;
f(3);
console.log(seed);
