// Values of one type are compared strictly.
// new: ===
export function f(a, b) {
  return +a == +b;
}
console.log(f("1", 1));
