export function f() {
  var t;
  const rows = (t = [], Array.prototype.fill.length, [t, t, t]);
  return rows[0] === rows[2];
}
console.log(f());
