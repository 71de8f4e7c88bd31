// A rest element shows which keys were given.
// with: scalar-replacement destructuring
function f({ a, ...others }) {
  return Object.keys(others);
}
console.log(f({ a: 1, b: 2 }), f({ a: 1 }));
