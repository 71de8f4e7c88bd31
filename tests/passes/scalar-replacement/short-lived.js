// An object that is read once where it is made needs no variable to be replaced.
// gone: x: a
export function f(a, b) {
  return { x: a, y: b }.x;
}
console.log(f(2, 3));
