export function f(ok) {
  var t, p;
  if (ok) {
    var p_1 = (t = 1, p = t, true);
  }
  return p_1 ? p : p_1.x;
}
try {
  console.log(f(false));
} catch (error) {
  console.log(error.name);
}
