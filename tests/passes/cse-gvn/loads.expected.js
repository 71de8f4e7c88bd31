export function f() {
  var t;
  const view = { size: { w: 4 } };
  return (t = view.size.w) + t;
}
console.log(f());
