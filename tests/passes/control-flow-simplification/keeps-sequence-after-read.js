// The sum reads its variable before the sequence changes it.
export function f(x) {
  x += ((x = 10), 1);
  return x;
}
console.log(f(1));
