// The types differ.
export function f(a, b) {
  return +a == `${b}`;
}
console.log(f(1, 1));
