// A function gains no name by moving into the literal.
// gone: box.run =
export function f() {
  const box = {};
  box.run = function () {};
  return box;
}
console.log(JSON.stringify(f().run.name));
