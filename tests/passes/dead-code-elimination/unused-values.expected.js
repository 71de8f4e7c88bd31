export function f(a, b) {
  return console.log(a), b;
}
console.log(f(1, 2));
