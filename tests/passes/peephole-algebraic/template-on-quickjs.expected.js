export function f(x) {
  const n = +x;
  return "" + n + n + "px";
}
console.log(f(2));
