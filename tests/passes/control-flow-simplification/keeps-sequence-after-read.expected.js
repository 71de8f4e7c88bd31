export function f(x) {
  x += (x = 10, 1);
  return x;
}
console.log(f(1));
