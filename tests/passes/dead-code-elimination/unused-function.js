// A function that nothing names goes.
// gone: helper
function helper() {
  return 1;
}
console.log("done");
