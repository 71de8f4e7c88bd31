// The value of the assignment is the array.
export function f(a) {
  return ([a] = [1, 2]);
}
console.log(f());
