export function f(ok) {
  if (ok) {
    var p = { x: 1 };
  }
  return p.x;
}
try {
  console.log(f(false));
} catch (error) {
  console.log(error.name);
}
