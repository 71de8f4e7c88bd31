// Code after a jump goes.
// gone: "never"
export function f() {
  return 1;
  console.log("never");
}
console.log(f());
