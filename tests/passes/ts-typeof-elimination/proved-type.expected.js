export function f(n) {
  let size = +n;
  return "number";
}
console.log(f("2"));
