export function f(x) {
  return [1, NaN].includes(x);
}
console.log(f(NaN));
