// Each read gets the store that reaches it.
// gone: log(x)
export function f() {
  let x = 1;
  console.log(x);
  x = 2;
  console.log(x);
}
f();
