// The first is computed on only one path.
export function f(a, ok) {
  const x = +a;
  if (ok) console.log(x * 3 + 1);
  return x * 3 + 1;
}
console.log(f(1, false));
