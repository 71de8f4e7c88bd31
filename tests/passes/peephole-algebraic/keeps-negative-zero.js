// Adding zero turns -0 into 0.
export function f(x) {
  return +x + 0;
}
console.log(f(-0));
