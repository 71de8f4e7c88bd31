// `indexOf` that is only compared with "not found" becomes comparisons.
// with: constant-folding
// gone: indexOf
export function f(kind) {
  return [[1, 2].indexOf(kind) >= 0, [1, 2].indexOf(kind) === -1];
}
console.log(f(2), f("2"));
