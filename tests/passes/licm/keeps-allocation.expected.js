export function f(n, out) {
  while (n--) {
    out.push([]);
  }
  return out[0] === out[1];
}
console.log(f(2, []));
