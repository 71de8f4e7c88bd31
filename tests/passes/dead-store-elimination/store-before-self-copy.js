// The copy goes, and the store before it stays, since later reads now see that one.
// gone: r = r
export function f() {
  let r = Math;
  r = r;
  return r.abs(-1);
}
console.log(f());
