// `includes` finds NaN.
// with: constant-folding
export function f(x) {
  return [1, 0 / 0].includes(x);
}
console.log(f(NaN));
