// A call passes the object as `this`.
// with: scalar-replacement destructuring
function f(options) {
  return options.get();
}
console.log(
  f({
    n: 1,
    get: function () {
      return Object.keys(this);
    },
  }),
);
