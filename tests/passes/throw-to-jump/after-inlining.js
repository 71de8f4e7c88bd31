// A throw in an inlined callee becomes a jump.
// with: --tune=jitless inlining dead-code-elimination
// gone: throw
function check(x) {
  if (x < 0) throw new Error("negative");
  return x;
}
export function f(list) {
  for (var i = 0; i < list.length; i++) {
    try {
      var value = check(list[i]);
      console.log(value);
    } catch {
      console.log("skipped");
    }
  }
}
f([1, -1]);
