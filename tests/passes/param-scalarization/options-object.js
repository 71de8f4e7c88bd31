// An object that is only read for its fields becomes parameters.
// with: scalar-replacement destructuring
// gone: factor:
// gone: options.
function scale(x, options) {
  return x * options.factor + (options.offset ?? 0);
}
console.log(scale(1, { factor: 3, offset: 1 }), scale(2, { factor: 2 }));
