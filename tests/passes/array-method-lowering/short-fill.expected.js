export function f() {
  var t;
  const rows = (t = [], [t, t, t]);
  return rows[0] === rows[2];
}
console.log(f());
