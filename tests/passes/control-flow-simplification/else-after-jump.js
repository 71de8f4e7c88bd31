// An `else` after a jump goes.
// gone: else
export function f(ok) {
  if (ok) {
    return 1;
  } else {
    console.log("no");
  }
  return 2;
}
console.log(f(true), f(false));
