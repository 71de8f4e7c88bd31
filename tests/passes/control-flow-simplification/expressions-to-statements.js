// Sequences and unused choices become statements.
// gone: &&
// gone: , 2
export function f(ok) {
  ok && console.log("ok");
  return (console.log("first"), 2);
}
console.log(f(true));
