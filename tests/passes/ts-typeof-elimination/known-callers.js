// A parameter has the type that all its callers pass.
// gone: typeof
function kind(value) {
  return typeof value;
}
console.log(kind(1), kind(2.5));
