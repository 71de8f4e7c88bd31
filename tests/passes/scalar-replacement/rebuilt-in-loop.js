// A new literal may read the fields that it replaces.
// with: let-to-var
// gone: p.a
export function f(n) {
  let p = { a: 0, b: 1 };
  while (n--) p = { a: p.b, b: p.a + p.b };
  return p.a;
}
console.log(f(10));
