// The function's `length` is read.
// with: scalar-replacement destructuring
function sum(options) {
  return options.a + options.b;
}
console.log(sum({ a: 1, b: 2 }), sum.length);
