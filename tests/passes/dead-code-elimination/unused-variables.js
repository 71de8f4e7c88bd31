// Unused variables go, and their effects stay.
// gone: unused
// gone: spare
export function f(run) {
  var unused = [1, run("a")];
  const spare = { key: run("b") };
}
f(console.log);
