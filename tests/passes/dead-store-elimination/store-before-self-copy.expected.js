export function f() {
  let r = Math;
  r;
  return r.abs(-1);
}
console.log(f());
