export function f() {
  console.log("first");
  console.log("second");
}
f();
