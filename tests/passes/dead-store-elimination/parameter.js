// A last store to a parameter goes, and its value is still computed.
// gone: x =
export function f(x, run) {
  console.log(x);
  x = run();
}
f(1, () => console.log("ran"));
