export function f(a, b, c, edge) {
  var t;
  const x = +a;
  const y = +b;
  const width = +c;
  const left = (t = y * width + x) * 4;
  if (edge) {
    console.log(t);
  }
  return left;
}
console.log(f(1, 2, 3, true));
