// The function looks at the keys.
// with: scalar-replacement destructuring
function keys(options) {
  return options.a + Object.keys(options);
}
console.log(keys({ a: 1 }), keys({ a: 1, b: 2 }));
