export function f(x) {
  return `${x} of 2`;
}
console.log(f(1));
