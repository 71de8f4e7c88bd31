export function f() {
  let x = 1;
  console.log(1);
  x = 2;
  console.log(2);
}
f();
