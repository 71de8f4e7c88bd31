export function f(x) {
  return x + "ab";
}
console.log(f(1));
