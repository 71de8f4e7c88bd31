export function f(a) {
  return a && true;
}
console.log(f(0), f(2));
