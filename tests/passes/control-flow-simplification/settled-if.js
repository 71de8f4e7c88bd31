// A settled test keeps its effects and loses its dead arm.
// gone: "never"
export function f(run) {
  if ((run(), true)) console.log("always");
  else console.log("never");
}
f(() => console.log("ran"));
