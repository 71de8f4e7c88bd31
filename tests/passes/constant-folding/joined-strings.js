// Strings after an unknown value are joined.
// new: "ab"
export function f(x) {
  return x + "a" + "b";
}
console.log(f(1));
