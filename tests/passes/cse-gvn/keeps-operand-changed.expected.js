export function f(a) {
  let x = +a;
  const first = x * 3 + 1;
  x++;
  return [first, x * 3 + 1];
}
console.log(f(1));
