// A later default reads the object.
// with: scalar-replacement destructuring
function f(options, n = options.n) {
  return n;
}
console.log(f({ n: 1 }));
