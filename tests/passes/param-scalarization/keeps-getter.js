// The literal has a getter.
// with: scalar-replacement destructuring
function twice(options) {
  return options.n + options.n;
}
console.log(
  twice({
    get n() {
      console.log("getter");
      return 1;
    },
  }),
);
