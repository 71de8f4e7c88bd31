// Each trip makes its own object.
// with: let-to-var
export function f(n, out) {
  while (n--) out.push([]);
  return out[0] === out[1];
}
console.log(f(2, []));
