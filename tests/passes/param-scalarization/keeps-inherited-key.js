// A key that one call leaves out is inherited.
// with: scalar-replacement destructuring
function kind(options) {
  return typeof options.toString;
}
console.log(kind({ toString: 1 }), kind({}));
